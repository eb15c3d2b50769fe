/* The names that records may be unpacked under. */
#include "unit.h"

#include "io/extract.h"

TEST(names_are_made_safe_or_refused) {
    static const char *const rows[][2] = {{"a", "a"},
                                          {"/a/b", "a/b"},
                                          {"//a//./b", "a/b"},
                                          {"./.a", ".a"},
                                          {"..a/b../...", "..a/b../..."},
                                          {"a\\..\\b", "a\\..\\b"},
                                          {""},
                                          {"."},
                                          {"/"},
                                          {"a/"},
                                          {"a/."},
                                          {".."},
                                          {"../a"},
                                          {"/../a"},
                                          {"a/../b"},
                                          {"a/.."}};
    struct wt_buf safe = {0};
    struct wt_error err;
    for (size_t i = 0; i < WT_COUNT(rows); i++) {
        expect(wt_safe_name(wt_view_of(rows[i][0]), &safe, &err) == (rows[i][1] != NULL), "'%s'",
               rows[i][0]);
        if (rows[i][1])
            assert_string_equal((char *)safe.data, rows[i][1]);
    }
    wt_buf_free(&safe);
}

TEST(no_short_name_leads_out_of_the_directory) {
    static const uint8_t letters[] = {'a', '.', '/', 0};
    struct wt_buf safe = {0};
    struct wt_error err;
    for (size_t len = 1; len <= 7; len++) {
        uint8_t *name = exact_memory(len);
        for (size_t number = 0; number < (size_t)1 << 2 * len; number++) {
            for (size_t i = 0; i < len; i++)
                name[i] = letters[number >> 2 * i & 3];
            if (!wt_safe_name((struct wt_view){name, len}, &safe, &err))
                continue;
            char framed[16];
            assert_int_equal(snprintf(framed, sizeof framed, "/%s/", (char *)safe.data),
                             safe.len + 1);
            expect(!strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../"), "%s",
                   framed);
        }
        free(name);
    }
    wt_buf_free(&safe);
}

TOPIC(names, CASE(names_are_made_safe_or_refused), CASE(no_short_name_leads_out_of_the_directory))
