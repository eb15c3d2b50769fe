/* The job of info --stats: counts, sizes, and the range and order of the keys. */
#ifndef WT_FLOW_STATS_H
#define WT_FLOW_STATS_H

#include "flow/scan.h"

/* Bucket 0 counts empty fields, and bucket n those of 2^(n-1) up to 2^n - 1 bytes. */
enum { WT_SIZE_BUCKETS = 33 };

struct wt_sizes {
    uint64_t total, least, most;
    uint64_t histogram[WT_SIZE_BUCKETS];
};

struct wt_tally {
    uint64_t records;
    struct wt_sizes sizes[WT_SIDES];
    bool rises, falls, repeats; /* from some key to the next */
};

/* A key that has been kept. */
struct wt_held_key {
    struct wt_buf bytes;
    struct wt_decoder decoder;
    const struct wt_value *value; /* NULL until there is one */
};

enum wt_key_role { WT_FIRST_KEY, WT_LAST_KEY, WT_LEAST_KEY, WT_GREATEST_KEY, WT_KEY_ROLES };

/* Start it zeroed. */
struct wt_stats {
    struct wt_tally tally;
    const struct wt_type *key_type;
    bool keys_differ_in_type;
    struct wt_held_key keys[WT_KEY_ROLES];
};

/* The scan must want both sides, and take plain files as records. */
bool wt_stats_run(const struct wt_scan *, struct wt_stats *, struct wt_error *);
void wt_stats_free(struct wt_stats *);

/* False if the keys have no known order, in which case `keys` and the trends mean nothing. */
bool wt_stats_has_key_range(const struct wt_stats *);

#endif
