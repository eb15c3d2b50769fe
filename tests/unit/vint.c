#include "unit.h"

#include "writable/vint.h"

enum form { VLONG, VSIZE, VARINT };

static bool takes_all(enum form form, struct wt_view bytes, int64_t *value) {
    uint8_t *copy = exact_copy(bytes);
    struct wt_cursor c = {copy, copy + bytes.len};
    size_t size;
    bool ok = form == VLONG   ? wt_take_vlong(&c, value)
              : form == VSIZE ? wt_take_vsize(&c, &size)
                              : wt_take_varint(&c, (uint64_t *)value);
    assert_true(!ok || !wt_left(&c));
    free(copy);
    return ok;
}

static bool accepts(enum form form, const char *spelling, int64_t *value) {
    struct wt_buf bytes = spelt(spelling);
    bool ok = takes_all(form, wt_buf_view(&bytes), value);
    wt_buf_free(&bytes);
    return ok;
}

static void check(enum form form, int64_t value, const char *spelling) {
    uint8_t *room = exact_memory(form == VLONG ? WT_VLONG_ROOM : WT_VARINT_ROOM);
    struct wt_view bytes = view_between(room, form == VLONG ? wt_put_vlong(room, value)
                                                            : wt_put_varint(room, (uint64_t)value));
    if (spelling) {
        struct wt_buf wanted = spelt(spelling);
        expect_bytes(bytes, wt_buf_view(&wanted));
        wt_buf_free(&wanted);
    }
    if (form == VLONG)
        assert_int_equal(wt_vlong_size(room[0]), bytes.len);
    int64_t back = 0;
    assert_true(takes_all(form, bytes, &back));
    assert_int_equal(back, value);
    while (bytes.len--)
        assert_false(takes_all(form, bytes, &back));
    free(room);
}

TEST(vints_have_their_known_bytes) {
    check(VLONG, 127, "7f");
    check(VLONG, 128, "8f80");
    check(VLONG, 256, "8e0100");
    check(VLONG, -1, "ff");
    check(VLONG, -112, "90");
    check(VLONG, -113, "8770");
    check(VLONG, -257, "860100");
    check(VLONG, INT32_MIN, "847fffffff");
    check(VLONG, INT64_MAX, "887fffffffffffffff");
    check(VLONG, INT64_MIN, "807fffffffffffffff");
    check(VARINT, 0, "00");
    check(VARINT, 300, "ac02");
    check(VARINT, -1, "ffffffffffffffffff01");
}

TEST(vints_read_back_whole_and_never_in_part) {
    for (int i = 0; i < 3000; i++) {
        check(VLONG, random_integer(), NULL);
        check(VARINT, random_integer(), NULL);
    }
}

TEST(vints_may_be_padded_but_not_too_large) {
    int64_t value = 0;
    assert_true(accepts(VLONG, "8e0005", &value));
    assert_int_equal(value, 5);
    assert_true(accepts(VSIZE, "8c7fffffff", &value));
    assert_false(accepts(VSIZE, "8c80000000", &value));
    assert_false(accepts(VSIZE, "ff", &value));
    assert_false(accepts(VARINT, "ffffffffffffffffff02", &value));
    assert_false(accepts(VARINT, "8080808080808080808000", &value));
}

TOPIC(vint, CASE(vints_have_their_known_bytes), CASE(vints_read_back_whole_and_never_in_part),
      CASE(vints_may_be_padded_but_not_too_large))
