#include "flow/unpack.h"

struct job {
    const struct wt_unpack_job *plan;
    struct wt_style name_style, content_style;
    struct wt_buf name;
    bool has_noticed_absolute;
};

struct worker {
    struct wt_printer names, contents;
};

static bool start(const void *self, void *memory, const struct wt_origin *origin,
                  struct wt_error *err) {
    const struct job *job = self;
    struct worker *worker = memory;
    return wt_printer_start(&worker->names, &job->name_style, origin, err) &&
           wt_printer_start(&worker->contents, &job->content_style, origin, err);
}

/* The results are records of a name and content. */
static bool add_file(struct worker *worker, const struct wt_record *record, struct wt_buf *out,
                     struct wt_error *err) {
    size_t start = wt_record_begin(out);
    if (!wt_print_records(&worker->names, record, 1, out, NULL, err))
        return false;
    size_t name_end = --out->len; /* without the line's end */
    return wt_print_records(&worker->contents, record, 1, out, NULL, err) &&
           wt_record_end(out, start, name_end, err);
}

static size_t take(const void *self, void *worker, const struct wt_record *records, size_t count,
                   struct wt_results *results, struct wt_error *err) {
    (void)self;
    for (size_t i = 0; i < count; i++) {
        size_t start = results->bytes.len;
        if (!add_file(worker, &records[i], &results->bytes, err) ||
            !wt_results_count(results, err)) {
            results->bytes.len = start;
            return i;
        }
    }
    return count;
}

static void free_worker(void *memory) {
    struct worker *worker = memory;
    wt_printer_free(&worker->names);
    wt_printer_free(&worker->contents);
}

static void notice_absolute(struct job *job, struct wt_view name) {
    if (job->has_noticed_absolute || name.data[0] != '/')
        return;
    struct wt_error notice;
    wt_error_set(&notice, WT_NO_FAULT, "the leading '/' is removed from names");
    job->plan->scan.reporter.message(&notice);
    job->has_noticed_absolute = true;
}

/* Files are made in order, so that of two with one name it is always the same that stays. */
static enum wt_delivery deliver(void *self, const struct wt_slice *slice, struct wt_error *err) {
    struct job *job = self;
    const struct wt_unpack_job *plan = job->plan;
    for (struct wt_cursor c = wt_cursor_on(wt_slice_bytes(slice)); wt_left(&c);) {
        struct wt_view file[WT_SIDES];
        wt_record_take(&c, file);
        if (wt_safe_name(file[WT_KEY], &job->name, err)) {
            const char *name = (const char *)job->name.data;
            notice_absolute(job, file[WT_KEY]);
            if (plan->tar ? wt_tar_write(plan->tar, name, file[WT_VALUE], plan->time, err)
                          : wt_extract(plan->extractor, name, file[WT_VALUE], err))
                continue;
            if (plan->tar)
                return WT_OUTPUT_FAILED;
            wt_error_set_path(err, name);
        } else if (slice->origin) {
            wt_error_set_path(err, wt_input_label(slice->origin->path));
        }
        if (plan->scan.stop_on_error)
            return WT_OUTPUT_FAILED;
        plan->scan.reporter.message(err);
    }
    return WT_DELIVERED;
}

bool wt_unpack_run(const struct wt_unpack_job *plan, bool *found, struct wt_error *err) {
    struct job job = {
        .plan = plan,
        .name_style = {.hide[WT_VALUE] = true, .encoding = plan->scan.options.encoding},
        .content_style = {.format = WT_FORMAT_BINARY, .hide[WT_KEY] = true},
    };
    struct wt_scan scan = plan->scan;
    scan.options.wanted[WT_KEY] = scan.options.wanted[WT_VALUE] = true;
    const struct wt_consumer consumer = {.self = &job,
                                         .worker_size = sizeof(struct worker),
                                         .start = start,
                                         .take = take,
                                         .free_worker = free_worker,
                                         .deliver = deliver};
    bool ok = wt_select_run(&scan, &plan->selection, &consumer, found, err);
    wt_buf_free(&job.name);
    return ok;
}
