/* The serial half of writing a SequenceFile: the header, and markers where Hadoop puts them. */
#ifndef WT_CONTAINER_SEQ_FILE_H
#define WT_CONTAINER_SEQ_FILE_H

#include "container/seq_header.h"
#include "io/output.h"

struct wt_seq_file {
    struct wt_output *output;
    struct wt_view header; /* from wt_seq_header_write */
    const char *seed;      /* of the sync bytes; NULL makes them random */
    bool in_blocks;

    /* Zero for a new file. */
    uint64_t size, marker_due;
    uint8_t marker[WT_SEQ_MARKER_SIZE];
};

/* Writes from the stored form of seq_pack.h as much as keeps the file within `most` bytes, and
 * always something if it has no record yet. */
bool wt_seq_file_add(struct wt_seq_file *, struct wt_cursor *stored, uint64_t most,
                     struct wt_error *);

/* Writes the header if no record has. */
bool wt_seq_file_finish(struct wt_seq_file *, struct wt_error *);

/* Carries on after the `size` bytes of an existing file, which the output holds already. */
void wt_seq_file_resume(struct wt_seq_file *, const struct wt_seq_layout *, uint64_t size,
                        bool ends_with_marker);

#endif
