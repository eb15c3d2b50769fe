/* Small compressed files, from each library's compressor and framings spelt out here. */
#include "unit.h"

#include <bzlib.h>
#include <libdeflate.h>
#include <lz4.h>
#include <lz4frame.h>
#include <snappy-c.h>
#include <zstd.h>

enum { ROOM = 1024, LINE = 10, TEXT_SIZE = 4 * LINE };

static bool is(const struct sample *sample, const char *prefix) {
    return wt_starts_with(wt_view_of(sample->codec->name), wt_view_of(prefix));
}

static void mark_boundary(struct sample *sample) {
    sample->boundaries[sample->boundary_count++] = sample->stored.len;
}

/* `text` is one line four times, which for LZO is a literal and one match. */
static size_t compress(const struct sample *sample, char *text, char *to) {
    size_t size = ROOM;
    if (is(sample, "zlib") || is(sample, "gzip")) {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
        size = (is(sample, "zlib") ? libdeflate_zlib_compress : libdeflate_gzip_compress)(
            compressor, text, TEXT_SIZE, to, ROOM);
        libdeflate_free_compressor(compressor);
    } else if (is(sample, "bzip2")) {
        unsigned made = ROOM;
        assert_int_equal(BZ2_bzBuffToBuffCompress(to, &made, text, TEXT_SIZE, 1, 0, 0), BZ_OK);
        size = made;
    } else if (is(sample, "zstd")) {
        size = ZSTD_compress(to, ROOM, text, TEXT_SIZE, 1);
    } else if (is(sample, "lz4-frame")) {
        size = LZ4F_compressFrame(to, ROOM, text, TEXT_SIZE, NULL);
    } else if (is(sample, "lz4")) {
        size = (size_t)LZ4_compress_default(text, to, TEXT_SIZE, ROOM);
    } else if (is(sample, "snappy")) {
        assert_int_equal(snappy_compress(text, TEXT_SIZE, to, &size), SNAPPY_OK);
    } else {
        expect(is(sample, "lzo"), "no sample for %s", sample->codec->name);
        const char ending[] = {0x20 | (3 * LINE - 2), (LINE - 1) << 2, 0, 0x11, 0, 0};
        to[0] = 17 + LINE;
        memcpy(to + 1, text, LINE);
        memcpy(to + 1 + LINE, ending, sizeof ending);
        size = 1 + LINE + sizeof ending;
    }
    assert_in_range(size, 1, ROOM);
    return size;
}

static uint32_t masked_crc32c(struct wt_view bytes) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < bytes.len; i++) {
        crc ^= bytes.data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0x82f63b78 : 0);
    }
    return (~crc >> 15 | ~crc << 17) + 0xa282ead8;
}

static void add_sized(struct wt_buf *out, struct wt_view bytes) {
    add_big_endian(out, bytes.len, 4);
    wt_buf_add_view(out, bytes);
}

static void add_lzop(struct wt_buf *out, struct wt_view text, struct wt_view packed) {
    add_spelt(out, "894c5a4f000d0a1a0a");
    size_t start = out->len;
    add_spelt(out, "1010 2050 0940 01 05 00000201 000081a4 00000000 00000000 01'a'");
    add_big_endian(out, libdeflate_adler32(1, out->data + start, out->len - start), 4);
    add_big_endian(out, text.len, 4);
    add_big_endian(out, packed.len, 4);
    add_big_endian(out, libdeflate_adler32(1, text.data, text.len), 4);
    add_big_endian(out, libdeflate_crc32(0, packed.data, packed.len), 4);
    wt_buf_add_view(out, packed);
    add_big_endian(out, 0, 4);
}

static void add_stream(struct sample *sample, unsigned number) {
    char line[TEXT_SIZE + 1], room[ROOM];
    for (size_t at = 0; at < TEXT_SIZE; at += LINE)
        snprintf(line + at, LINE + 1, "stream %02u\n", number % 100);
    struct wt_view text = wt_view_of(line);
    struct wt_view packed = {(const uint8_t *)room, compress(sample, line, room)};
    struct wt_buf *out = &sample->stored;
    wt_buf_add_view(&sample->content, text);
    if (is(sample, "lzop")) {
        add_lzop(out, text, packed);
    } else if (is(sample, "snappy-xerial")) {
        add_spelt(out, "82'SNAPPY'00 00000001 00000001");
        mark_boundary(sample);
        add_sized(out, packed);
    } else if (is(sample, "snappy-framed")) {
        add_spelt(out, "ff060000'sNaPpY'");
        mark_boundary(sample);
        add_big_endian(out, (packed.len + 4) << 16, 4);
        add_big_endian(out, __builtin_bswap32(masked_crc32c(text)), 4);
        wt_buf_add_view(out, packed);
    } else if (!sample->codec->stream) { /* a block of two chunks, and a trailing zero */
        add_big_endian(out, 2 * text.len, 4);
        add_sized(out, packed);
        add_sized(out, packed);
        wt_buf_add_view(&sample->content, text);
        mark_boundary(sample);
        add_big_endian(out, 0, 4);
    } else {
        wt_buf_add_view(out, packed);
    }
    mark_boundary(sample);
}

struct sample sample_of(const struct wt_codec *codec) {
    struct sample sample = {.codec = codec};
    mark_boundary(&sample);
    for (unsigned number = 0; number < 3; number++)
        add_stream(&sample, number);
    return sample;
}

void sample_free(struct sample *sample) {
    wt_buf_free(&sample->stored);
    wt_buf_free(&sample->content);
}
