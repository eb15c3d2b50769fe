/* A JSON reader that builds nothing: the caller knows from a type what should come next. */
#ifndef WT_FORMAT_JSON_H
#define WT_FORMAT_JSON_H

#include "base/buf.h"

/* The next byte that is not blank, left unread, or -1 at the end. */
WT_INLINE int wt_json_peek(struct wt_cursor *c) {
    for (; c->pos < c->end; c->pos++)
        if (*c->pos > ' ' ||
            !(*c->pos == ' ' || *c->pos == '\t' || *c->pos == '\n' || *c->pos == '\r'))
            return *c->pos;
    return -1;
}

WT_INLINE bool wt_json_take(struct wt_cursor *c, char mark) {
    bool found = wt_json_peek(c) == mark;
    c->pos += found;
    return found;
}

/* Says what was wanted and what is there instead. */
bool wt_json_fail(struct wt_cursor at, const char *expected, struct wt_error *);
bool wt_json_expect(struct wt_cursor *, char mark, struct wt_error *);

/* A number, true, false or null, unchecked; empty if something else comes next. */
struct wt_view wt_json_take_word(struct wt_cursor *);
bool wt_json_take_null(struct wt_cursor *);

/* The string borrows from the input, or from `scratch` if it had escapes. An unpaired surrogate
 * escape becomes its three bytes. */
bool wt_json_take_string(struct wt_cursor *, struct wt_buf *scratch, struct wt_view *string,
                         struct wt_error *);

/* Call before each item of an array or object, whose opening mark has been taken. WT_END means
 * that it took the closing mark. */
enum wt_next wt_json_next_item(struct wt_cursor *, char closing, size_t items_so_far,
                               struct wt_error *);
/* The same for an object, taking also the member's name and the colon. */
enum wt_next wt_json_next_member(struct wt_cursor *, size_t members_so_far, struct wt_buf *scratch,
                                 struct wt_view *name, struct wt_error *);

/* Moves past one value. It checks strings and that brackets balance, and nothing more. */
bool wt_json_skip(struct wt_cursor *, struct wt_error *);

#endif
