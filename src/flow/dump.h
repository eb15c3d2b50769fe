/* The job of dump FILE: every byte of a file, with what it means. */
#ifndef WT_FLOW_DUMP_H
#define WT_FLOW_DUMP_H

#include "flow/consumer.h"
#include "format/hex_view.h"
#include "io/output.h"

struct wt_dump_job {
    struct wt_read_options options;
    struct wt_hex_view *view;
    struct wt_output *output;
    uint64_t limit; /* of records, or of blocks, or in any other file of rows */
};

/* Damage is shown where it is and passed over, and the first is left in `damage`. Failing means
 * that the output did. */
bool wt_dump_file(const struct wt_dump_job *, const struct wt_input_name *, struct wt_error *damage,
                  struct wt_error *);

#endif
