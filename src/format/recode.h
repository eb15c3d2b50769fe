/* Changing the Text inside a record, at any depth, and nothing else. */
#ifndef WT_FORMAT_RECODE_H
#define WT_FORMAT_RECODE_H

#include "format/parse.h"
#include "format/render.h"
#include "writable/decode.h"
#include "writable/record.h"

/* One thread's working memory. Start it zeroed. */
struct wt_recoder {
    struct wt_decoder decoder;
    struct wt_renderer renderer;
    struct wt_parser parser;
    struct wt_buf texts, json;
};

/* Appends what one Text becomes. */
typedef bool wt_recode_fn(void *self, struct wt_view text, struct wt_buf *out, struct wt_error *);

/* Appends the record in the form of record.h. */
bool wt_recode_record(struct wt_recoder *, const struct wt_schema *, const struct wt_record *,
                      wt_recode_fn *, void *self, struct wt_buf *out, struct wt_error *);

void wt_recoder_free(struct wt_recoder *);

#endif
