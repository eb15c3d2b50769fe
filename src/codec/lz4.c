/* Raw LZ4 blocks, which Hadoop frames itself, and the frame format of the lz4 tool. */
#include <lz4.h>
#include <lz4frame.h>
#include <lz4hc.h>

#include "codec/formats.h"

enum wt_unpacked wt_lz4_unpack(struct wt_codec_pool *pool, struct wt_cursor *in,
                               struct wt_window *out) {
    (void)pool;
    int made = LZ4_decompress_safe((const char *)in->pos, (char *)out->pos, (int)wt_left(in),
                                   (int)wt_room(out));
    if (made < 0)
        return WT_BAD_DATA;
    in->pos = in->end;
    out->pos += made;
    return WT_UNPACKED;
}

static void *open_decoder(void) {
    LZ4F_dctx *context;
    return LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) ? NULL : context;
}

static enum wt_next step(void *state, struct wt_cursor *in, struct wt_window *out,
                         struct wt_error *err) {
    size_t used = wt_left(in), made = wt_room(out);
    size_t result = LZ4F_decompress(state, out->pos, &made, in->pos, &used, NULL);
    if (LZ4F_isError(result))
        return wt_more_if(
            wt_fail(err, WT_CORRUPT, "damaged lz4-frame data: %s", LZ4F_getErrorName(result)));
    in->pos += used;
    out->pos += made;
    return result ? WT_MORE : WT_END;
}

static void close_decoder(void *state) {
    LZ4F_freeDecompressionContext(state);
}

const struct wt_stream_decoder wt_lz4_frame_stream = {open_decoder, step, close_decoder};

static bool pack(const struct wt_packing *packing, struct wt_codec_pool *pool, struct wt_view in,
                 struct wt_buf *out) {
    const char *from = (const char *)in.data;
    int len = (int)in.len, room = LZ4_compressBound(len);
    char *to = (char *)wt_buf_reserve(out, (size_t)room);
    void *state = wt_buf_reserve(&pool->arena, (size_t)LZ4_sizeofStateHC());
    if (!to || !state)
        return false;
    out->len +=
        (size_t)(packing->level < LZ4HC_CLEVEL_MIN
                     ? LZ4_compress_fast_extState(state, from, to, len, room, 1)
                     : LZ4_compress_HC_extStateHC(state, from, to, len, room, packing->level));
    return true;
}

static bool pack_frame(const struct wt_packing *packing, struct wt_codec_pool *pool,
                       struct wt_view in, struct wt_buf *out) {
    (void)pool;
    const LZ4F_preferences_t preferences = {
        .frameInfo = {LZ4F_max1MB, LZ4F_blockIndependent, LZ4F_contentChecksumEnabled},
        .compressionLevel = packing->level};
    size_t room = LZ4F_compressFrameBound(in.len, &preferences);
    uint8_t *to = wt_buf_reserve(out, room);
    if (!to)
        return false;
    size_t made = LZ4F_compressFrame(to, room, in.data, in.len, &preferences);
    out->len += LZ4F_isError(made) ? 0 : made;
    return !LZ4F_isError(made);
}

enum { CHUNK_SIZE = 261100 };

const struct wt_encoder wt_lz4_encoder = {pack,
                                          wt_hadoop_frame,
                                          CHUNK_SIZE,
                                          .least_level = 1,
                                          .usual_level = 1,
                                          .most_level = LZ4HC_CLEVEL_MAX,
                                          .piece_size = 2 * (size_t)CHUNK_SIZE};
const struct wt_encoder wt_lz4_frame_encoder = {pack_frame, .least_level = 1, .usual_level = 1,
                                                .most_level = LZ4HC_CLEVEL_MAX,
                                                .piece_size = WT_MIB};
