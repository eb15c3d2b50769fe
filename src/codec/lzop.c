/* The container of the lzop tool and of Hadoop's LzopCodec. */
#include <libdeflate.h>

#include "codec/chunk.h"
#include "codec/formats.h"

enum {
    ADLER_OF_CONTENT = 0x1,
    ADLER_OF_STORED = 0x2,
    EXTRA_FIELD = 0x40,
    CRC_OF_CONTENT = 0x100,
    CRC_OF_STORED = 0x200,
    MULTIPART = 0x400,
    FILTER = 0x800,
    CRC_OF_HEADER = 0x1000,
    RESERVED = 0xfc000,
};

/* Since this version a header also has the version needed, the level and a 64-bit time. */
enum { LONG_HEADER_VERSION = 0x0940 };

static uint32_t adler_sum(struct wt_view bytes) {
    return libdeflate_adler32(1, bytes.data, bytes.len);
}

static uint32_t crc_sum(struct wt_view bytes) {
    return libdeflate_crc32(0, bytes.data, bytes.len);
}

/* Consumes `len` bytes and the checksum after them. */
static bool take_summed(struct wt_reader *reader, size_t len, uint32_t flags,
                        struct wt_error *err) {
    if (!wt_reader_require(reader, len + 4, "an lzop header", err))
        return false;
    struct wt_view bytes = {reader->unread.data, len};
    if ((flags & CRC_OF_HEADER ? crc_sum : adler_sum)(bytes) != wt_load32(bytes.data + len))
        return wt_fail(err, WT_CORRUPT, "checksum mismatch in the lzop header");
    wt_reader_skip(reader, len + 4);
    return true;
}

static bool read_header(struct wt_reader *reader, uint32_t *flags, struct wt_error *err) {
    const struct wt_view magic = WT_LITERAL(WT_LZOP_MAGIC);
    if (!wt_reader_require(reader, magic.len + 2, "an lzop header", err))
        return false;
    if (!wt_starts_with(reader->unread, magic))
        return wt_fail(err, WT_CORRUPT, "no lzop stream starts here");
    wt_reader_skip(reader, magic.len);
    bool is_long = wt_load16(reader->unread.data) >= LONG_HEADER_VERSION;
    size_t method_at = is_long ? 6 : 4, flags_at = is_long ? 8 : 5, name_at = is_long ? 25 : 18;
    if (!wt_reader_require(reader, name_at, "an lzop header", err))
        return false;
    const uint8_t *header = reader->unread.data;
    unsigned method = header[method_at];
    *flags = wt_load32(header + flags_at);
    if (method < 1 || method > 3 || *flags & (MULTIPART | FILTER | RESERVED))
        return wt_fail(err, WT_UNSUPPORTED, "lzop method %u with flags 0x%x is not supported",
                       method, *flags);
    if (!take_summed(reader, name_at + header[name_at - 1], *flags, err))
        return false;
    return !(*flags & EXTRA_FIELD) ||
           (wt_reader_require(reader, 4, "an lzop header", err) &&
            take_summed(reader, 4 + (size_t)wt_load32(reader->unread.data), *flags, err));
}

static bool read_block_head(uint32_t flags, struct wt_reader *reader, struct wt_chunk *chunk,
                            struct wt_error *err) {
    static const struct {
        uint32_t flag;
        struct wt_checksum checksum;
    } kinds[] = {
        {ADLER_OF_CONTENT, {adler_sum, 0, false}},
        {CRC_OF_CONTENT, {crc_sum, 0, false}},
        {ADLER_OF_STORED, {adler_sum, 0, true}},
        {CRC_OF_STORED, {crc_sum, 0, true}},
    };
    uint32_t stored_size;
    if (!wt_framing_take32(reader, "a block's size", &stored_size, err))
        return false;
    chunk->stored_size = stored_size;
    chunk->verbatim = stored_size == chunk->size;
    for (size_t i = 0; i < WT_COUNT(kinds); i++) {
        struct wt_checksum checksum = kinds[i].checksum;
        if (!(flags & kinds[i].flag) || (checksum.of_stored && chunk->verbatim))
            continue;
        if (!wt_framing_take32(reader, "a block's checksum", &checksum.expected, err))
            return false;
        chunk->checksums[chunk->checksum_count++] = checksum;
    }
    return true;
}

enum wt_next wt_lzop_framing(struct wt_framing *framing, struct wt_reader *reader,
                             struct wt_chunk *chunk, struct wt_error *err) {
    /* A unit of a SequenceFile has neither header nor end mark, only blocks. */
    bool is_unit = !reader->source;
    for (;; framing->in_stream = false) {
        if (!framing->in_stream) {
            enum wt_next next = wt_reader_need(reader, 1, err);
            if (next != WT_MORE)
                return next;
            chunk->offset = reader->offset;
            framing->in_stream = !is_unit || reader->unread.data[0] == (uint8_t)WT_LZOP_MAGIC[0];
            if (framing->in_stream && !read_header(reader, &framing->flags, err))
                return WT_FAILED;
        }
        chunk->offset = reader->offset;
        uint32_t size;
        if (!wt_framing_take32(reader, "a block's size or the end mark", &size, err))
            return WT_FAILED;
        chunk->size = size;
        if (size)
            return wt_more_if(read_block_head(framing->flags, reader, chunk, err));
    }
}

/* Written blocks have a size, a stored size and the Adler-32 of their content. */
enum { BLOCK_HEAD_SIZE = 12 };

void wt_lzop_begin(const struct wt_packing *packing, struct wt_splice *splice, struct wt_buf *out) {
    (void)packing, (void)splice;
    static const uint8_t header[] = {
        0x10, 0x10, 0x20, 0x50,
        0x09, 0x40,                         /* our version, the library's, and the one needed */
        1,    5,                            /* method and level, which all decode alike */
        0,    0,    0,    ADLER_OF_CONTENT, /* flags */
        0,    0,    0x81, 0xa4,             /* mode 0644 */
        0,    0,    0,    0,
        0,    0,    0,    0,
        0, /* no time and no name */
    };
    wt_buf_add_view(out, (struct wt_view)WT_LITERAL(WT_LZOP_MAGIC));
    wt_buf_add(out, header, sizeof header);
    wt_buf_add32(out, adler_sum((struct wt_view){header, sizeof header}));
}

bool wt_lzop_frame(const struct wt_packing *packing, struct wt_codec_pool *pool, struct wt_view in,
                   struct wt_buf *out) {
    size_t start = out->len;
    wt_buf_add32(out, (uint32_t)in.len);
    wt_buf_add32(out, 0);
    wt_buf_add32(out, adler_sum(in));
    if (out->failed || !packing->codec->encoder->pack(packing, pool, in, out))
        return false;
    if (out->len - start - BLOCK_HEAD_SIZE >= in.len) {
        out->len = start + BLOCK_HEAD_SIZE;
        wt_buf_add_view(out, in);
    }
    wt_buf_set32(out, start + 4, (uint32_t)(out->len - start - BLOCK_HEAD_SIZE));
    return true;
}

void wt_lzop_end(struct wt_splice *splice, struct wt_buf *out) {
    (void)splice;
    wt_buf_add32(out, 0);
}

size_t wt_lzop_block_size(struct wt_view blocks) {
    return BLOCK_HEAD_SIZE + (size_t)wt_load32(blocks.data + 4);
}
