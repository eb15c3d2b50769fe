/* Perl-compatible regular expressions over UTF-8, where invalid bytes match nothing. */
#ifndef WT_TEXT_REGEX_H
#define WT_TEXT_REGEX_H

#include "base/bytes.h"
#include "base/error.h"

struct wt_regex; /* shared by all threads */

/* One thread's working memory. Start it zeroed. */
struct wt_matcher {
    void *data, *context, *stack;
};

struct wt_regex *wt_regex_compile(const char *pattern, struct wt_error *);
void wt_regex_free(struct wt_regex *);

bool wt_regex_search(const struct wt_regex *, struct wt_matcher *, struct wt_view text, bool *found,
                     struct wt_error *);
void wt_matcher_free(struct wt_matcher *);

#endif
