#include "text/radix.h"

#include "base/cpu.h"

static const uint8_t hex_digits[] = "0123456789abcdef";
static const uint8_t base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

WT_INLINE uint8_t *put_pairs(uint8_t *to, struct wt_view bytes, bool spaced) {
    for (size_t i = 0; i < bytes.len; i++) {
        *to++ = hex_digits[bytes.data[i] >> 4];
        *to++ = hex_digits[bytes.data[i] & 0xf];
        if (spaced)
            *to++ = ' ';
    }
    return to - (spaced && bytes.len);
}

uint8_t *wt_put_hex_portable(uint8_t *to, struct wt_view bytes) {
    return put_pairs(to, bytes, false);
}

uint8_t *wt_put_spaced_hex_portable(uint8_t *to, struct wt_view bytes) {
    return put_pairs(to, bytes, true);
}

uint8_t *wt_put_base64_portable(uint8_t *to, struct wt_view bytes) {
    for (size_t at = 0; at < bytes.len; at += 3) {
        size_t left = bytes.len - at;
        uint32_t group = (uint32_t)bytes.data[at] << 16 |
                         (left > 1 ? (uint32_t)bytes.data[at + 1] << 8 : 0) |
                         (left > 2 ? bytes.data[at + 2] : 0);
        *to++ = base64_digits[group >> 18];
        *to++ = base64_digits[group >> 12 & 0x3f];
        *to++ = left > 1 ? base64_digits[group >> 6 & 0x3f] : '=';
        *to++ = left > 2 ? base64_digits[group & 0x3f] : '=';
    }
    return to;
}

#ifdef WT_HAVE_AVX2
#include <immintrin.h>

#define LOAD16(bytes) _mm_loadu_si128((const void *)(bytes))

/* The 32 digits of 16 bytes. */
WT_AVX2 WT_INLINE __m256i hex_of(const uint8_t *bytes) {
    __m256i wide = _mm256_cvtepu8_epi16(LOAD16(bytes));
    __m256i nibbles =
        (_mm256_srli_epi16(wide, 4) | _mm256_slli_epi16(wide, 8)) & _mm256_set1_epi8(15);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(LOAD16(hex_digits)), nibbles);
}

/* In both kinds of hex the last block overlaps the one before it, so there is no tail. */
WT_AVX2 static uint8_t *put_hex_avx2(uint8_t *to, struct wt_view bytes) {
    for (size_t at = 0, last = bytes.len - 16;; at = wt_min(at + 16, last)) {
        _mm256_storeu_si256((void *)(to + 2 * at), hex_of(bytes.data + at));
        if (at == last)
            return to + 2 * bytes.len;
    }
}

/* Stores 16 characters picked from `digits`, with a space where the pick is negative. */
WT_AVX2 WT_INLINE void store_spaced(uint8_t *to, __m128i digits, __m128i picks) {
    _mm_storeu_si128((void *)to, _mm_shuffle_epi8(digits, picks) | _mm_set1_epi8(' '));
}

WT_AVX2 static uint8_t *put_spaced_hex_avx2(uint8_t *to, struct wt_view bytes) {
    for (size_t at = 0, last = bytes.len - 16;; at = wt_min(at + 16, last)) {
        __m256i digits = hex_of(bytes.data + at);
        __m128i low = _mm256_castsi256_si128(digits), high = _mm256_extracti128_si256(digits, 1);
        store_spaced(to + 3 * at, low,
                     _mm_setr_epi8(0, 1, -1, 2, 3, -1, 4, 5, -1, 6, 7, -1, 8, 9, -1, 10));
        store_spaced(to + 3 * at + 16, _mm_alignr_epi8(high, low, 11),
                     _mm_setr_epi8(0, -1, 1, 2, -1, 3, 4, -1, 5, 6, -1, 7, 8, -1, 9, 10));
        store_spaced(to + 3 * at + 32, high,
                     _mm_setr_epi8(-1, 6, 7, -1, 8, 9, -1, 10, 11, -1, 12, 13, -1, 14, 15, -1));
        if (at == last)
            return to + 3 * bytes.len - 1;
    }
}

WT_AVX2 WT_INLINE __m256i where_above(__m256i sextets, int bound, int step) {
    return _mm256_cmpgt_epi8(sextets, _mm256_set1_epi8((char)bound)) & _mm256_set1_epi8((char)step);
}

/* Turns 24 bytes into 32 digits at a time, reading 28. */
WT_AVX2 static uint8_t *put_base64_avx2(uint8_t *to, struct wt_view bytes) {
    const __m256i to_groups = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, -1, 5, 4, 3, -1, 8, 7, 6, -1, 11, 10, 9, -1));
    for (; bytes.len >= 28; bytes = wt_view_from(bytes, 24), to += 32) {
        __m256i groups = _mm256_shuffle_epi8(
            _mm256_set_m128i(LOAD16(bytes.data + 12), LOAD16(bytes.data)), to_groups);
        __m256i sextets = _mm256_srli_epi32(groups, 18) |
                          (_mm256_srli_epi32(groups, 4) & _mm256_set1_epi32(0x3f00)) |
                          (_mm256_slli_epi32(groups, 10) & _mm256_set1_epi32(0x3f0000)) |
                          (_mm256_slli_epi32(groups, 24) & _mm256_set1_epi32(0x3f000000));
        /* The alphabet is five runs; each step is the jump from one run to the next. */
        __m256i digits = _mm256_add_epi8(sextets, _mm256_set1_epi8('A'));
        digits = _mm256_add_epi8(digits, where_above(sextets, 25, 'a' - 'Z' - 1));
        digits = _mm256_add_epi8(digits, where_above(sextets, 51, '0' - 'z' - 1));
        digits = _mm256_add_epi8(digits, where_above(sextets, 61, '+' - '9' - 1));
        digits = _mm256_add_epi8(digits, where_above(sextets, 62, '/' - '+' - 1));
        _mm256_storeu_si256((void *)to, digits);
    }
    return wt_put_base64_portable(to, bytes);
}
#endif

uint8_t *wt_put_hex(uint8_t *to, struct wt_view bytes) {
#ifdef WT_HAVE_AVX2
    if (bytes.len >= 16 && wt_cpu_has_avx2())
        return put_hex_avx2(to, bytes);
#endif
    return wt_put_hex_portable(to, bytes);
}

uint8_t *wt_put_spaced_hex(uint8_t *to, struct wt_view bytes) {
#ifdef WT_HAVE_AVX2
    if (bytes.len >= 16 && wt_cpu_has_avx2())
        return put_spaced_hex_avx2(to, bytes);
#endif
    return wt_put_spaced_hex_portable(to, bytes);
}

uint8_t *wt_put_base64(uint8_t *to, struct wt_view bytes) {
#ifdef WT_HAVE_AVX2
    if (wt_cpu_has_avx2())
        return put_base64_avx2(to, bytes);
#endif
    return wt_put_base64_portable(to, bytes);
}

bool wt_parse_hex(struct wt_view text, struct wt_buf *out) {
    uint8_t *to = wt_buf_reserve(out, text.len / 2);
    if (!to)
        return true; /* the buffer reports its own failure */
    for (struct wt_cursor c = wt_cursor_on(text); wt_left(&c);) {
        struct wt_view pair;
        if (*c.pos == ' ' || (*c.pos >= '\t' && *c.pos <= '\r')) {
            c.pos++;
            continue;
        }
        if (!wt_take(&c, 2, &pair))
            return false;
        int high = wt_hex_digit(pair.data[0]), low = wt_hex_digit(pair.data[1]);
        if (high >= 0 && low >= 0)
            *to++ = (uint8_t)(high << 4 | low);
        else if (pair.data[0] != '0' || (pair.data[1] | 0x20) != 'x')
            return false;
    }
    wt_buf_commit(out, to);
    return true;
}

/* For each byte its value plus 1, or 0 if it is no digit. */
static void fill_base64_values(uint8_t values[256]) {
    for (uint8_t i = 0; i < 64; i++)
        values[base64_digits[i]] = i + 1;
}

bool wt_parse_base64(struct wt_view text, struct wt_buf *out) {
    for (int padding = 0; padding < 2 && text.len && text.data[text.len - 1] == '='; padding++)
        text.len--;
    uint8_t *to = wt_buf_reserve(out, text.len + 8);
    if (!to)
        return true;
    uint8_t values[256] = {0};
    fill_base64_values(values);
    bool bad = false;
    for (size_t at = 0; at < text.len; at += 4) {
        size_t count = wt_min(text.len - at, 4);
        uint32_t group = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            uint32_t value = i < count ? values[text.data[at + i]] : 1;
            bad |= !value;
            group = group << 6 | ((value - 1) & 0x3f);
        }
        to = wt_put_big_endian(to, group, 3) - (4 - count);
    }
    if (bad)
        return false;
    wt_buf_commit(out, to);
    return text.len % 4 != 1;
}
