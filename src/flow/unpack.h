/* The job of seq-unpack: each record becomes a file, named by its key and holding its value. */
#ifndef WT_FLOW_UNPACK_H
#define WT_FLOW_UNPACK_H

#include "flow/select.h"
#include "io/extract.h"
#include "io/tar.h"

/* The files go to the extractor, or else to the tar stream with this time. */
struct wt_unpack_job {
    struct wt_scan scan;
    struct wt_selection selection;
    struct wt_extractor *extractor;
    struct wt_tar *tar;
    int64_t time;
};

/* A file that cannot be made is reported, and the job goes on unless the scan stops on errors. */
bool wt_unpack_run(const struct wt_unpack_job *, bool *found, struct wt_error *);

#endif
