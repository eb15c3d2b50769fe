/* The job of codecs: trying each on a sample, and saying which suits what. */
#ifndef WT_FLOW_TRIAL_H
#define WT_FLOW_TRIAL_H

#include "codec/pack.h"
#include "flow/scan.h"

/* Reads the start of the inputs' content, decompressed: for a SequenceFile, its keys and values. */
bool wt_sample_read(const struct wt_scan *, struct wt_buf *sample, struct wt_error *);

struct wt_trial {
    const struct wt_codec *codec;
    size_t packed_size;
    double ratio;                    /* the sample's size over that */
    double pack_speed, unpack_speed; /* bytes of the sample a second, on one thread */
};

/* Compresses the sample in blocks of the usual size, at the codec's usual level. */
bool wt_trial_run(const struct wt_codec *, struct wt_view sample, struct wt_trial *,
                  struct wt_error *);

enum wt_use { WT_FOR_MAP_OUTPUT, WT_FOR_INTERMEDIATE, WT_FOR_ARCHIVE, WT_USES };

/* There must be at least one trial. */
const struct wt_trial *wt_trial_best(const struct wt_trial *, size_t count, enum wt_use);

#endif
