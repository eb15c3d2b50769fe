/* "Did you mean": the nearest of several names to a mistyped one. */
#ifndef WT_BASE_SUGGEST_H
#define WT_BASE_SUGGEST_H

#include "base/bytes.h"
#include "base/error.h"

/* Lists names by index, and gives NULL past the last. */
typedef const char *wt_names_fn(size_t i);

struct wt_suggestion {
    struct wt_view typed;
    const char *best; /* NULL until a name is near enough */
    size_t distance;
};

void wt_suggest_consider(struct wt_suggestion *, const char *name);

/* Appends "; did you mean 'NAME'?" to the error if one of the names is near; says if it did. */
bool wt_suggest(struct wt_error *, struct wt_view typed, wt_names_fn *names);

#endif
