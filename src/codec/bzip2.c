#include <bzlib.h>
#include <stdlib.h>

#include "codec/formats.h"

struct decoder {
    bz_stream stream;
    bool started;
};

/* After "BZh" and the level comes a block or the end of the stream; a cut one counts too. */
bool wt_bzip2_confirms_magic(struct wt_view head) {
    if (head.len < 4 || head.data[3] < '1' || head.data[3] > '9')
        return false;
    struct wt_view next = {head.data + 4, wt_min(head.len - 4, 6)};
    return wt_starts_with(wt_view_of("1AY&SY"), next) ||
           wt_starts_with(wt_view_of("\x17\x72\x45\x38\x50\x90"), next);
}

static void *open_decoder(void) {
    return calloc(1, sizeof(struct decoder));
}

static void end_stream(struct decoder *decoder) {
    if (decoder->started)
        BZ2_bzDecompressEnd(&decoder->stream);
    decoder->started = false;
}

static int decompress(bz_stream *stream, struct wt_cursor *in, struct wt_window *out) {
    stream->next_in = (char *)in->pos;
    stream->avail_in = (unsigned)wt_min(wt_left(in), INT32_MAX);
    stream->next_out = (char *)out->pos;
    stream->avail_out = (unsigned)wt_min(wt_room(out), INT32_MAX);
    int result = BZ2_bzDecompress(stream);
    in->pos = (const uint8_t *)stream->next_in;
    out->pos = (uint8_t *)stream->next_out;
    return result;
}

static enum wt_next step(void *state, struct wt_cursor *in, struct wt_window *out,
                         struct wt_error *err) {
    struct decoder *decoder = state;
    if (!decoder->started) {
        if (BZ2_bzDecompressInit(&decoder->stream, 0, 0) != BZ_OK)
            return wt_more_if(wt_fail_memory(err));
        decoder->started = true;
        /* Old Hadoops left out the first two bytes, and its reader still accepts that. */
        struct wt_cursor missing = wt_cursor_on(wt_view_of("BZ"));
        if (wt_left(in) && *in->pos == 'h')
            decompress(&decoder->stream, &missing, out);
    }
    switch (decompress(&decoder->stream, in, out)) {
    case BZ_OK:
        return WT_MORE;
    case BZ_STREAM_END:
        end_stream(decoder);
        return WT_END;
    case BZ_MEM_ERROR:
        return wt_more_if(wt_fail_memory(err));
    case BZ_DATA_ERROR_MAGIC:
        return wt_more_if(wt_fail(err, WT_CORRUPT, "no bzip2 stream starts here"));
    default:
        return wt_more_if(wt_fail(err, WT_CORRUPT, "damaged bzip2 data"));
    }
}

static void close_decoder(void *state) {
    end_stream(state);
    free(state);
}

const struct wt_stream_decoder wt_bzip2_stream = {open_decoder, step, close_decoder};

/* libbz2 cannot reset a compressor, so what is reused is its memory. */
#define ARENA_SIZE (8 * WT_MIB)

static void *allocate(void *opaque, int count, int size) {
    struct wt_buf *arena = opaque;
    size_t start = arena->len, len = ((size_t)count * (size_t)size + 63) / 64 * 64;
    if (len > arena->cap - start)
        return NULL;
    arena->len += len;
    return arena->data + start;
}

static void keep(void *opaque, void *memory) {
    (void)opaque, (void)memory;
}

static bool pack(const struct wt_packing *packing, struct wt_codec_pool *pool, struct wt_view in,
                 struct wt_buf *out) {
    size_t room = in.len + in.len / 100 + 600;
    bz_stream stream = {.next_in = (char *)in.data,
                        .avail_in = (unsigned)in.len,
                        .next_out = (char *)wt_buf_reserve(out, room),
                        .avail_out = (unsigned)room,
                        .bzalloc = allocate,
                        .bzfree = keep,
                        .opaque = &pool->arena};
    bool ok = stream.next_out && wt_buf_reserve(&pool->arena, ARENA_SIZE) &&
              BZ2_bzCompressInit(&stream, packing->level, 0, 0) == BZ_OK &&
              BZ2_bzCompress(&stream, BZ_FINISH) == BZ_STREAM_END;
    if (ok)
        wt_buf_commit(out, (uint8_t *)stream.next_out);
    wt_buf_clear(&pool->arena);
    return ok;
}

/* How much of the input surely fits one block, after the run-length step that makes 4 to 255 equal
 * bytes into 5. */
static size_t one_block_of(struct wt_view in, int level) {
    size_t room = 100000 * (size_t)level - 32, at = 0;
    for (size_t used = 0, run = 0; at < in.len && used < room; at++) {
        run = at && in.data[at] == in.data[at - 1] && run < 255 ? run + 1 : 1;
        used += run < 4 ? 1 : run == 4 ? 2 : 0;
    }
    return at;
}

/* Streams of one block each, each after its size. */
static bool pack_piece(const struct wt_packing *packing, struct wt_codec_pool *pool,
                       struct wt_view in, struct wt_buf *out) {
    for (size_t len; in.len; in = wt_view_from(in, len)) {
        size_t start = out->len;
        len = one_block_of(in, packing->level);
        wt_buf_add32(out, 0);
        if (!pack(packing, pool, (struct wt_view){in.data, len}, out))
            return false;
        wt_buf_set32(out, start, (uint32_t)(out->len - start - 4));
    }
    return true;
}

static void begin(const struct wt_packing *packing, struct wt_splice *splice, struct wt_buf *out) {
    (void)splice;
    wt_buf_printf(out, "BZh%d", packing->level);
}

const struct wt_encoder wt_bzip2_encoder = {pack,
                                            .least_level = 1,
                                            .usual_level = 9,
                                            .most_level = 9,
                                            .piece_size = 880000,
                                            .begin = begin,
                                            .pack_piece = pack_piece,
                                            .splice = wt_bzip2_splice,
                                            .end = wt_bzip2_end};
