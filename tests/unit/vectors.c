/* Each vector path against its portable twin, and each twin against known answers. */
#include "unit.h"

#include "text/escape.h"
#include "text/radix.h"
#include "text/utf8.h"

enum { LONGEST = 100, ALIGNMENTS = 32 };

typedef uint8_t *put_fn(uint8_t *, struct wt_view);

/* The text ends where its memory does, and at alignment 0 starts there too. */
static void at_every_length_and_alignment(void (*check)(uint8_t *, size_t)) {
    for (size_t len = 0; len <= LONGEST; len++) {
        for (size_t alignment = 0; alignment < ALIGNMENTS; alignment++) {
            uint8_t *memory = exact_memory(alignment + len);
            check(memory + alignment, len);
            free(memory);
        }
    }
}

static void expect_twins(put_fn *put, put_fn *portable, struct wt_view text, size_t room) {
    uint8_t *got = exact_memory(room), *wanted = exact_memory(room);
    expect_bytes(view_between(got, put(got, text)), view_between(wanted, portable(wanted, text)));
    free(got);
    free(wanted);
}

static void expect_put(put_fn *put, const char *spelling, const char *wanted) {
    struct wt_buf bytes = spelt(spelling);
    uint8_t out[128];
    expect_text(view_between(out, put(out, wt_buf_view(&bytes))), wanted);
    wt_buf_free(&bytes);
}

/* By code points, as RFC 3629 defines it. */
static bool is_utf8(struct wt_view text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < text.len;) {
        uint32_t code = text.data[at++];
        size_t ones = 0;
        while (code & 0x80U >> ones)
            ones++;
        if (ones == 1 || ones > 4)
            return false;
        code &= 0x7fU >> ones;
        for (size_t i = 1; i < ones; i++, at++) {
            if (at == text.len || text.data[at] >> 6 != 2)
                return false;
            code = code << 6 | (text.data[at] & 0x3fU);
        }
        if (code < least[ones] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
            return false;
    }
    return true;
}

static void expect_verdict(const uint8_t *bytes, size_t len) {
    struct wt_view text = {bytes, len};
    bool valid = is_utf8(text);
    assert_int_equal(wt_utf8_is_valid(text), valid);
    assert_int_equal(wt_utf8_is_valid_portable(text), valid);
}

static const uint8_t edges[] = {0x00, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2,
                                0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5, 0xff};

static void check_utf8(uint8_t *text, size_t len) {
    static const uint32_t codes[] = {'a',    0x80,   0x7ff,   0x800,   0xd7ff,
                                     0xe000, 0xffff, 0x10000, 0x10ffff};
    for (size_t at = 0; at < len;) {
        uint8_t bytes[4];
        struct wt_view character = view_between(bytes, wt_put_utf8(bytes, PICK(codes)));
        if (character.len <= len - at)
            at = (size_t)(wt_put(text + at, character) - text);
    }
    assert_true(is_utf8((struct wt_view){text, len}));
    expect_verdict(text, len);
    for (int i = 0; len && i < 8; i++) {
        size_t at = i ? random_below(len) : len - 1;
        uint8_t old = text[at];
        text[at] = PICK(edges);
        expect_verdict(text, len);
        text[at] = old;
    }
}

TEST(utf8_at_every_length) {
    at_every_length_and_alignment(check_utf8);
}

TEST(utf8_edges_across_every_seam) {
    enum { LEN = 70 };
    static const size_t places[] = {0, 14, 15, 29, 30, 31, 36, 37, 62, 63, 66, 67, 68, 69};
    static const uint8_t later[] = {'a', 0x80, 0xbf};
    uint8_t *text = exact_memory(LEN);
    for (size_t place = 0; place < WT_COUNT(places); place++) {
        for (size_t pair = 0; pair < WT_COUNT(edges) * WT_COUNT(edges); pair++) {
            for (size_t rest = 0; rest < 9; rest++) {
                uint8_t bytes[] = {edges[pair / WT_COUNT(edges)], edges[pair % WT_COUNT(edges)],
                                   later[rest / 3], later[rest % 3]};
                memset(text, 'a', LEN);
                memcpy(text + places[place], bytes, wt_min(4, LEN - places[place]));
                expect_verdict(text, LEN);
            }
        }
    }
    free(text);
}

static const uint8_t specials[] = {0, '\n', 0x1f, '"', '\\'};

static void fill_plain(uint8_t *text, size_t len) {
    static const uint8_t near_misses[] = {' ',  '!',  '#',  '[',  ']', 0x7f,
                                          0x80, 0x9f, 0xa2, 0xdc, 0xff};
    for (size_t i = 0; i < len; i++)
        text[i] = PICK(near_misses);
}

static void check_span(uint8_t *text, size_t len) {
    fill_plain(text, len);
    for (size_t span = len + 1; span--;) {
        if (span < len)
            text[span] = PICK(specials);
        assert_int_equal(wt_plain_span((struct wt_view){text, len}, '"', '\\'), span);
        assert_int_equal(wt_plain_span_portable((struct wt_view){text, len}, '"', '\\'), span);
        if (span < len && random_below(8))
            text[span] = 'a';
    }
}

TEST(plain_span_at_every_length) {
    at_every_length_and_alignment(check_span);
}

static void check_escaping(uint8_t *bytes, size_t len) {
    struct wt_view text = {bytes, len};
    fill_plain(bytes, len);
    for (int i = 0; i < 5; i++) {
        expect_twins(wt_put_json_escaped, wt_put_json_escaped_portable, text,
                     wt_json_escaped_room(text));
        if (len)
            bytes[random_below(len)] = specials[i];
    }
    memset(bytes, 1, len);
    expect_twins(wt_put_json_escaped, wt_put_json_escaped_portable, text,
                 wt_json_escaped_room(text));
}

TEST(json_escaping_at_every_length) {
    at_every_length_and_alignment(check_escaping);
    expect_put(wt_put_json_escaped_portable, "00 08 09 0a 0c 0d 1f 22 2f 5c c3a9",
               "\\u0000\\b\\t\\n\\f\\r\\u001f\\\"/\\\\\xc3\xa9");
}

TEST(json_escaping_fits_the_counted_room_of_a_long_text) {
    struct wt_view text = {NULL, WT_MIB + 33};
    uint8_t *bytes = exact_memory(text.len);
    text.data = memset(bytes, 'a', text.len);
    bytes[0] = bytes[1000] = bytes[text.len - 33] = 1;
    assert_int_equal(wt_json_escaped_room(text), text.len + 15);
    expect_twins(wt_put_json_escaped, wt_put_json_escaped_portable, text, text.len + 15);
    free(bytes);
}

static void expect_read_back(put_fn *put, bool (*parse)(struct wt_view, struct wt_buf *),
                             struct wt_view bytes) {
    uint8_t text[3 * LONGEST];
    struct wt_buf back = {0};
    assert_true(parse(view_between(text, put(text, bytes)), &back));
    expect_bytes(wt_buf_view(&back), bytes);
    wt_buf_free(&back);
}

static void check_radix(uint8_t *memory, size_t len) {
    struct wt_view bytes = {memory, len};
    for (size_t i = 0; i < len; i++)
        memory[i] = (uint8_t)random_bits();
    expect_twins(wt_put_hex, wt_put_hex_portable, bytes, 2 * len);
    expect_twins(wt_put_spaced_hex, wt_put_spaced_hex_portable, bytes, 3 * len);
    expect_twins(wt_put_base64, wt_put_base64_portable, bytes, wt_base64_room(len));
    expect_read_back(wt_put_spaced_hex, wt_parse_hex, bytes);
    expect_read_back(wt_put_base64, wt_parse_base64, bytes);
}

TEST(hex_and_base64_at_every_length) {
    at_every_length_and_alignment(check_radix);
    expect_put(wt_put_hex_portable, "00ff41", "00ff41");
    expect_put(wt_put_spaced_hex_portable, "00ff41", "00 ff 41");
    expect_put(wt_put_base64_portable, "'foob'", "Zm9vYg==");
    expect_put(wt_put_base64_portable, "'fooba'", "Zm9vYmE=");
    expect_put(wt_put_base64_portable, "fbff00", "+/8A");
}

TOPIC(vectors, CASE(utf8_at_every_length), CASE(utf8_edges_across_every_seam),
      CASE(plain_span_at_every_length), CASE(json_escaping_at_every_length),
      CASE(json_escaping_fits_the_counted_room_of_a_long_text),
      CASE(hex_and_base64_at_every_length))
