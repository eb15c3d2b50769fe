/* The parallel half of writing a SequenceFile: records to the form in which they are stored. */
#ifndef WT_CONTAINER_SEQ_PACK_H
#define WT_CONTAINER_SEQ_PACK_H

#include "container/seq_header.h"

/* One thread's working memory. Start it zeroed. */
struct wt_seq_packer {
    struct wt_codec_pool pool;
    struct wt_buf sizes[WT_SIDES], data[WT_SIDES], unit;
};

/* The stored form lacks the markers, which depend on the file. It is records with their values
 * compressed, or blocks that each follow their size as a size_t. */

/* Appends the stored form of `count` records: under block compression, one block. */
bool wt_seq_pack(struct wt_seq_packer *, const struct wt_seq_format *, struct wt_view records,
                 size_t count, struct wt_buf *out, struct wt_error *);

/* Appends the stored form of a run from wt_seq_reader_next, which needs no codec. A value stored as
 * no bytes at all, which some writers make and Hadoop cannot read, becomes `empty_unit`. */
void wt_seq_strip_markers(const struct wt_seq_layout *, struct wt_view run,
                          struct wt_view empty_unit, struct wt_buf *out);

/* Takes the next block from the stored form. */
struct wt_view wt_seq_take_block(struct wt_cursor *);

void wt_seq_packer_free(struct wt_seq_packer *);

#endif
