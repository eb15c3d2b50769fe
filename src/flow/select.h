/* Runs a scan so that its consumer sees only the records that were asked for. */
#ifndef WT_FLOW_SELECT_H
#define WT_FLOW_SELECT_H

#include "flow/filter.h"
#include "flow/scan.h"

#define WT_ALL UINT64_MAX

/* Applied in this order, to all the inputs as one. */
struct wt_selection {
    struct wt_filter filter;
    uint64_t skip, limit, tail; /* the last two are WT_ALL when unset, and one of them is */
};

static inline bool wt_selection_counts(const struct wt_selection *selection) {
    return selection->skip || selection->limit != WT_ALL || selection->tail != WT_ALL;
}

static inline bool wt_selection_is_set(const struct wt_selection *selection) {
    return wt_selection_counts(selection) || wt_filter_is_set(&selection->filter);
}

/* The consumer must note `ends` where they are wanted, unless it makes no bytes. The tail comes as
 * a last slice that has no origin. `found` says whether any record passed the filter. */
bool wt_select_run(const struct wt_scan *, const struct wt_selection *, const struct wt_consumer *,
                   bool *found, struct wt_error *);

#endif
