#include "container/seq_file.h"

#include <sys/random.h>

#include "container/seq_pack.h"

enum { MARKER_INTERVAL = 102400 };

static uint64_t stir(uint64_t state, struct wt_view bytes) {
    for (size_t i = 0; i < wt_min(bytes.len, 64 * WT_KIB); i++) {
        state = (state ^ bytes.data[i]) * UINT64_C(0x9e3779b97f4a7c15);
        state ^= state >> 29;
    }
    return state;
}

/* The first record goes into seeded sync bytes, so that a file can hold another as a value without
 * that one's markers passing for its own. */
static bool choose_marker(struct wt_seq_file *file, struct wt_view first, struct wt_error *err) {
    uint64_t sync[2];
    for (size_t i = 0; file->seed && i < WT_COUNT(sync); i++)
        sync[i] = htobe64(stir(stir(stir(i + 1, wt_view_of(file->seed)), first), file->header));
    if (!file->seed && getrandom(sync, sizeof sync, 0) != sizeof sync)
        return wt_fail_errno(err, NULL, "get random bytes");
    memset(file->marker, 0xff, sizeof file->marker);
    memcpy(file->marker + sizeof file->marker - sizeof sync, sync, sizeof sync);
    return true;
}

static bool put(struct wt_seq_file *file, struct wt_view bytes, struct wt_error *err) {
    file->size += bytes.len;
    return wt_output_write(file->output, bytes, err);
}

static struct wt_view marker_of(const struct wt_seq_file *file) {
    return (struct wt_view){file->marker, sizeof file->marker};
}

static bool put_header(struct wt_seq_file *file, struct wt_view first, struct wt_error *err) {
    file->marker_due = MARKER_INTERVAL;
    return choose_marker(file, first, err) && put(file, file->header, err) &&
           put(file, wt_view_from(marker_of(file), WT_SEQ_MARKER_SIZE - WT_SEQ_SYNC_SIZE), err);
}

static size_t record_size(const uint8_t *head) {
    return WT_RECORD_HEAD_SIZE + (size_t)wt_load32(head);
}

/* Adds to one record those that follow it before a marker is due. */
static struct wt_view extend_run(const struct wt_seq_file *file, struct wt_view run,
                                 const uint8_t *end, uint64_t most) {
    uint64_t until_marker = file->marker_due > file->size ? file->marker_due - file->size : 0;
    uint64_t room = most > file->size ? most - file->size : 0;
    while (run.len < until_marker && run.data + run.len < end &&
           run.len + record_size(run.data + run.len) <= room)
        run.len += record_size(run.data + run.len);
    return run;
}

bool wt_seq_file_add(struct wt_seq_file *file, struct wt_cursor *stored, uint64_t most,
                     struct wt_error *err) {
    while (wt_left(stored)) {
        struct wt_cursor rest = *stored;
        struct wt_view next = file->in_blocks ? wt_seq_take_block(&rest)
                                              : (struct wt_view){rest.pos, record_size(rest.pos)};
        bool is_first = !file->size;
        if (is_first && !put_header(file, next, err))
            return false;
        bool needs_marker = file->in_blocks || file->size >= file->marker_due;
        if (!is_first && file->size + (needs_marker ? WT_SEQ_MARKER_SIZE : 0) + next.len > most)
            return true;
        if (needs_marker) {
            if (!put(file, marker_of(file), err))
                return false;
            file->marker_due = file->size + MARKER_INTERVAL;
        }
        if (!file->in_blocks)
            next = extend_run(file, next, stored->end, most);
        stored->pos = next.data + next.len;
        if (!put(file, next, err))
            return false;
    }
    return true;
}

bool wt_seq_file_finish(struct wt_seq_file *file, struct wt_error *err) {
    return file->size || put_header(file, wt_view_of(""), err);
}

/* Hadoop takes a marker that follows a marker for the end of the file. */
void wt_seq_file_resume(struct wt_seq_file *file, const struct wt_seq_layout *layout, uint64_t size,
                        bool ends_with_marker) {
    memcpy(file->marker, layout->marker, sizeof file->marker);
    file->size = size;
    file->marker_due = ends_with_marker ? size + MARKER_INTERVAL : 0;
}
