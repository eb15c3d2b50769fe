#include "container/seq_pack.h"

#include "container/seq_frame.h"
#include "writable/encode.h"

static bool pack_values(struct wt_seq_packer *packer, const struct wt_packing *packing,
                        struct wt_view records, struct wt_buf *out, struct wt_error *err) {
    for (struct wt_cursor c = wt_cursor_on(records); wt_left(&c);) {
        struct wt_view field[WT_SIDES];
        wt_record_take(&c, field);
        size_t start = wt_record_begin(out);
        wt_buf_add_view(out, field[WT_KEY]);
        size_t key_end = out->len;
        if (!wt_pack_unit(packing, &packer->pool, field[WT_VALUE], out, err) ||
            !wt_record_end(out, start, key_end, err))
            return false;
    }
    return true;
}

static bool split_into_sections(struct wt_seq_packer *packer, struct wt_view records, size_t count,
                                struct wt_error *err) {
    uint8_t *sizes[WT_SIDES], *data[WT_SIDES];
    for (enum wt_side side = WT_KEY; side < WT_SIDES; side++) {
        wt_buf_clear(&packer->sizes[side]);
        wt_buf_clear(&packer->data[side]);
        sizes[side] = wt_buf_reserve(&packer->sizes[side], 5 * count + WT_VLONG_ROOM);
        data[side] = wt_buf_reserve(&packer->data[side], records.len);
        if (!sizes[side] || !data[side])
            return wt_fail_memory(err);
    }
    for (struct wt_cursor c = wt_cursor_on(records); wt_left(&c);) {
        struct wt_view field[WT_SIDES];
        wt_record_take(&c, field);
        sizes[WT_KEY] = wt_put_vlong(sizes[WT_KEY], (int64_t)field[WT_KEY].len);
        sizes[WT_VALUE] = wt_put_vlong(sizes[WT_VALUE], (int64_t)field[WT_VALUE].len);
        data[WT_KEY] = wt_put_field(data[WT_KEY], field[WT_KEY]);
        data[WT_VALUE] = wt_put_field(data[WT_VALUE], field[WT_VALUE]);
    }
    for (enum wt_side side = WT_KEY; side < WT_SIDES; side++) {
        wt_buf_commit(&packer->sizes[side], sizes[side]);
        wt_buf_commit(&packer->data[side], data[side]);
    }
    return true;
}

static bool add_section(struct wt_seq_packer *packer, const struct wt_packing *packing,
                        const struct wt_buf *section, struct wt_buf *out, struct wt_error *err) {
    wt_buf_clear(&packer->unit);
    bool fits = section->len <= WT_MAX_SIZE;
    if (fits && !wt_pack_unit(packing, &packer->pool, wt_buf_view(section), &packer->unit, err))
        return false;
    if (!fits || packer->unit.len > WT_MAX_SIZE)
        return wt_fail(err, WT_LIMIT, "a block is over 2 GiB, which Hadoop cannot read");
    wt_add_string(out, WT_TEXT, wt_buf_view(&packer->unit));
    return true;
}

bool wt_seq_pack(struct wt_seq_packer *packer, const struct wt_seq_format *format,
                 struct wt_view records, size_t count, struct wt_buf *out, struct wt_error *err) {
    if (format->compression == WT_COMPRESS_RECORD)
        return pack_values(packer, &format->packing, records, out, err);
    size_t start = out->len, size = 0;
    wt_buf_add(out, &size, sizeof size);
    wt_add_integer(out, WT_VINT, (int64_t)count);
    bool ok = split_into_sections(packer, records, count, err);
    for (enum wt_side side = WT_KEY; ok && side < WT_SIDES; side++)
        ok = add_section(packer, &format->packing, &packer->sizes[side], out, err) &&
             add_section(packer, &format->packing, &packer->data[side], out, err);
    if (!ok || !wt_buf_check(out, err))
        return false;
    size = out->len - start - sizeof size;
    memcpy(out->data + start, &size, sizeof size);
    return true;
}

/* Hadoop cannot read a block of no records, so those are dropped too. */
void wt_seq_strip_markers(const struct wt_seq_layout *layout, struct wt_view run,
                          struct wt_view empty_unit, struct wt_buf *out) {
    for (struct wt_frame frame; run.len; run = wt_view_from(run, frame.size)) {
        struct wt_view stored = {run.data, 0};
        enum wt_frame_kind kind = wt_frame_parse_whole(layout, run, &frame);
        if (!frame.records)
            continue;
        if (kind == WT_FRAME_RECORD && !frame.data[WT_VALUE].len) {
            struct wt_error ignored; /* the buffer keeps its own failure */
            wt_record_add(out, (struct wt_view[]){frame.data[WT_KEY], empty_unit}, &ignored);
            continue;
        }
        stored.len = frame.size;
        if (kind == WT_FRAME_BLOCK) {
            stored = wt_view_from(stored, WT_SEQ_MARKER_SIZE);
            wt_buf_add(out, &stored.len, sizeof stored.len);
        }
        wt_buf_add_view(out, stored);
    }
}

struct wt_view wt_seq_take_block(struct wt_cursor *c) {
    struct wt_view block = {c->pos + sizeof block.len, 0};
    memcpy(&block.len, c->pos, sizeof block.len);
    c->pos = block.data + block.len;
    return block;
}

void wt_seq_packer_free(struct wt_seq_packer *packer) {
    wt_codec_pool_free(&packer->pool);
    for (enum wt_side side = WT_KEY; side < WT_SIDES; side++) {
        wt_buf_free(&packer->sizes[side]);
        wt_buf_free(&packer->data[side]);
    }
    wt_buf_free(&packer->unit);
}
