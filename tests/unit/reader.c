#include "unit.h"

#include "io/reader.h"

static void check_random_steps(struct wt_view all, size_t most, bool seekable) {
    struct trickle trickle = trickle_of(all, most, most);
    trickle.source.size = seekable ? all.len : WT_UNKNOWN_SIZE;
    struct wt_reader reader = wt_reader_on(&trickle.source, "offset");
    struct wt_buf owner = {0}, spare = {0};
    struct wt_view held = {all.data, 0}, wanted = held;
    struct wt_error err;
    for (size_t at = 0; at < all.len;) {
        size_t count = random_below(random_below(40) ? 300 : 200000), step = random_below(4);
        if (step == 0) {
            assert_true(wt_reader_advance_to(&reader, at + count, &err));
            at = wt_min(at + count, all.len);
        } else if (count > all.len - at) {
            assert_int_equal(wt_reader_need(&reader, count, &err), WT_END);
        } else if (step == 1) {
            wt_reader_adopt(&reader, &spare);
        } else {
            assert_int_equal(wt_reader_need(&reader, count, &err), WT_MORE);
            expect_bytes(held, wanted); /* reading on leaves detached bytes alone */
            assert_true(wt_reader_detach(&reader, count, &owner, &held, &err));
            wanted = (struct wt_view){all.data + at, count};
            at += count;
        }
        assert_int_equal(reader.offset, at);
        struct wt_view next = {reader.unread.data, wt_min(reader.unread.len, 300)};
        assert_true(wt_starts_with(wt_view_from(all, at), next));
    }
    expect_bytes(held, wanted);
    assert_int_equal(wt_reader_need(&reader, 1, &err), WT_END);
    wt_buf_free(&owner);
    wt_buf_free(&spare);
    wt_reader_free(&reader);
}

TEST(the_reader_gives_the_same_bytes_whatever_the_pieces) {
    static const size_t sizes[] = {0, 7, 4097, 65537, SIZE_MAX};
    struct wt_buf all = {0};
    while (all.len < 600000)
        add_big_endian(&all, random_bits(), 8);
    for (size_t i = 0; i < 2 * WT_COUNT(sizes); i++)
        check_random_steps(wt_buf_view(&all), sizes[i / 2], i % 2);
    wt_buf_free(&all);
}

TEST(a_pattern_is_found_across_pieces_and_only_before_the_limit) {
    struct wt_view text = wt_view_of("ababaabac-abac"), pattern = wt_view_of("abac");
    for (size_t most = 1; most <= text.len; most++) {
        for (uint64_t limit = 0; limit <= text.len; limit++) {
            struct trickle trickle = trickle_of(text, most, most);
            struct wt_reader reader = wt_reader_on(&trickle.source, "offset");
            struct wt_error err;
            assert_int_equal(wt_reader_find(&reader, pattern, limit, &err),
                             limit > 5 ? WT_MORE : WT_END);
            assert_true(limit <= 5 || reader.offset == 5);
            wt_reader_free(&reader);
        }
    }
}

TEST(a_claimed_size_gets_no_memory) {
    for (int seekable = 0; seekable < 2; seekable++) {
        struct trickle trickle = trickle_of(wt_view_of("0123456789"), 3, 3);
        trickle.source.size = seekable ? 10 : WT_UNKNOWN_SIZE;
        struct wt_reader reader = wt_reader_on(&trickle.source, "offset");
        struct wt_error err;
        assert_true(wt_reader_advance_to(&reader, 4, &err));
        assert_false(wt_reader_require(&reader, INT32_MAX, "a record", &err));
        assert_string_equal(err.what, "truncated: the data ends 6 bytes into a record");
        assert_int_equal(err.position, 4);
        assert_true(reader.buf.cap < 4 * WT_MIB);
        wt_reader_free(&reader);
    }
}

TOPIC(reader, CASE(the_reader_gives_the_same_bytes_whatever_the_pieces),
      CASE(a_pattern_is_found_across_pieces_and_only_before_the_limit),
      CASE(a_claimed_size_gets_no_memory))
