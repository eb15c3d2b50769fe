/* Hadoop's containers through JSON, and the class tables of maps. */
#include "unit.h"

#include "format/parse.h"
#include "writable/map_table.h"

#define IO "org.apache.hadoop.io."
#define DOUBLE_CLASS "0023'" IO "DoubleWritable'"
#define SHORT_CLASS "0022'" IO "ShortWritable'"

static bool parse(enum wt_kind kind, struct wt_view json, struct wt_buf *out,
                  struct wt_error *err) {
    struct wt_parser parser = {0};
    uint8_t *copy = exact_copy(json);
    wt_buf_clear(out);
    bool ok = wt_parse_json(&parser, wt_type_of(kind), &(struct wt_cursor){copy, copy + json.len},
                            out, err);
    free(copy);
    wt_parser_free(&parser);
    return ok;
}

static struct wt_buf json_of(enum wt_kind kind, struct wt_view bytes) {
    struct wt_decoder decoder = {0};
    struct wt_buf json = {0};
    assert_true(render_json(decoded(&decoder, wt_type_of(kind), bytes), &json));
    wt_decoder_free(&decoder);
    return json;
}

static const struct {
    enum wt_kind kind;
    const char *bytes;
} examples[] = {
    {WT_MAPWRITABLE, "00 00000000"},
    {WT_MAPWRITABLE, "00 00000002 8c 0161 85 00000001 8c 01ff 89"},
    {WT_MAPWRITABLE, "01 01" DOUBLE_CLASS "00000001 8c 0161 01 3ff8000000000000"},
    {WT_MAPWRITABLE, "02 01" DOUBLE_CLASS "02" SHORT_CLASS "00000001 8c 0161 02 0007"},
    {WT_MAPWRITABLE, "01 01" SHORT_CLASS "00000001 85 00000001 87 00 00000001 8c 00 82 01"},
    {WT_MAPWRITABLE, "00 00000001 8c 08'$classes' 8c 0161"},
    {WT_MAPWRITABLE, "01 01 0003'x.Y' 00000001 8c 0161 01 c0ffee"},
    {WT_MAPWRITABLE, "01 01 0003'x.Y' 00000001 01 c0ffee 8c 0161"},
    {WT_MAPWRITABLE, "01 01 0001'Y' 00000001 8c 0161 01 c0ffee"},
    {WT_SORTEDMAP, "00 00000002 8e 01 83 00000001 ff 8e 02 84 3fc00000"},
    {WT_OBJECT, "0003'int' 00000005"},
    {WT_OBJECT, "0010'java.lang.String' 0002'hi'"},
    {WT_OBJECT, "0003'W$E' 0001'B'"},
    {WT_OBJECT, "0002'[I' 00000001 0003'int' 00000005"},
    {WT_OBJECT, "0034'" IO "ArrayPrimitiveWritable$Internal' 0003'int' 00000001 00000005"},
    {WT_OBJECT, "001d'" IO "Writable' 0019'" IO "Text' 0161"},
    {WT_OBJECT,
     "001d'" IO "Writable' 0030'" IO "ObjectWritable$NullInstance' 0010'java.lang.String'"},
    {WT_OBJECT, "0001'Y' 0001'Y' c0ffee"},
    {WT_TUPLE, "00 00"},
    {WT_TUPLE, "02 02 01'Y' 01'Y' c0ffee"},
    {WT_TUPLE, "03 05 20'" IO "IntWritable' 19'" IO "Text' 19'" IO "Text' 00000001 0162"},
    {WT_PRIMITIVES, "0004'char' 00000002 0061 d83d"},
    {WT_PRIMITIVES, "0006'double' 00000001 7ff8000000000000"},
    {WT_ENUMSET, "00000002 0003'W$E' 0001'A' 0003'W$E' 0001'B'"},
    {WT_ENUMSET, "00000000 00000003'W$E'"},
    {WT_ENUMSET, "ffffffff 00000003'W$E'"},
    {WT_TYPEDBYTES, "0000000e 09 03 00000005 08 00000001 02 01 ff"},
    {WT_TYPEDBYTES, "00000011 0a 00000001 07 00000001 61 32 00000001 ff"},
};

TEST(hadoops_containers_survive_json) {
    for (size_t i = 0; i < WT_COUNT(examples); i++) {
        struct wt_buf bytes = spelt(examples[i].bytes),
                      json = json_of(examples[i].kind, wt_buf_view(&bytes)), back = {0};
        struct wt_error err;
        expect(parse(examples[i].kind, wt_buf_view(&json), &back, &err), "%.*s: %s",
               WT_SHOW(wt_buf_view(&json)), err.what);
        expect(wt_view_equal(wt_buf_view(&back), wt_buf_view(&bytes)), "%.*s came back changed",
               WT_SHOW(wt_buf_view(&json)));
        wt_buf_free(&bytes);
        wt_buf_free(&json);
        wt_buf_free(&back);
    }
}

TEST(damaged_json_of_containers_is_parsed_or_refused) {
    struct wt_buf text = {0}, back = {0};
    for (size_t i = 0; i < WT_COUNT(examples); i++) {
        struct wt_buf bytes = spelt(examples[i].bytes),
                      json = json_of(examples[i].kind, wt_buf_view(&bytes));
        for (int round = 0; round < 400; round++) {
            struct wt_error err = {0};
            wt_buf_clear(&text);
            wt_buf_add_view(&text, wt_buf_view(&json));
            for (size_t n = random_below(2); n < 2; n++)
                garble(&text, "\"\\[]{},:.0n-");
            assert_true(parse(examples[i].kind, wt_buf_view(&text), &back, &err) ||
                        err.fault == WT_CORRUPT);
        }
        wt_buf_free(&bytes);
        wt_buf_free(&json);
    }
    wt_buf_free(&text);
    wt_buf_free(&back);
}

TEST(json_that_nests_without_end_is_refused) {
    static const struct {
        enum wt_kind kind;
        const char *opening;
    } rows[] = {{WT_MAPWRITABLE, "{\"a\":"},
                {WT_TYPEDBYTES, "["},
                {WT_TUPLE, "[{\"tuple\":"},
                {WT_OBJECT, "{\"class\":\"[I\",\"value\":["}};
    for (size_t i = 0; i < WT_COUNT(rows); i++) {
        struct wt_buf text = {0}, out = {0};
        struct wt_error err;
        for (int depth = 0; depth < 10000; depth++)
            wt_buf_add_text(&text, rows[i].opening);
        assert_false(parse(rows[i].kind, wt_buf_view(&text), &out, &err));
        assert_int_equal(err.fault, WT_LIMIT);
        wt_buf_free(&text);
        wt_buf_free(&out);
    }
}

TEST(maps_are_given_the_ids_of_their_file) {
    /* Each map as it comes and as it is written, or alone if it is refused. */
    static const char *const rows[][2] = {
        {"01 01" SHORT_CLASS "00000001 8c 00 01 0007",
         "01 01" SHORT_CLASS "00000001 8c 00 01 0007"},
        {"00 00000000", "00 00000000"},
        {"01 01" DOUBLE_CLASS "00000001 8c 0101 01 0101010101010101",
         "02 01" SHORT_CLASS "02" DOUBLE_CLASS "00000001 8c 0101 02 0101010101010101"},
        {"02 01" DOUBLE_CLASS "02" SHORT_CLASS "00000001 02 0102 01 0102010201020102",
         "02 01" SHORT_CLASS "02" DOUBLE_CLASS "00000001 01 0102 02 0102010201020102"},
        /* A map inside another keeps a table of its own. */
        {"01 01" DOUBLE_CLASS "00000001 8c 00 87 01 01" DOUBLE_CLASS
         "00000001 8c 00 01 0000000000000000",
         "02 01" SHORT_CLASS "02" DOUBLE_CLASS "00000001 8c 00 87 01 01" DOUBLE_CLASS
         "00000001 8c 00 01 0000000000000000"},
        {"01 01 0003'x.Y' 00000001 01 ff 8c 00"},
    };
    struct wt_map_table table = {0};
    for (size_t i = 0; i < WT_COUNT(rows); i++) {
        struct wt_buf map = spelt(rows[i][0]), wanted = spelt(rows[i][1] ? rows[i][1] : ""),
                      got = {0};
        struct wt_error err;
        assert_int_equal(wt_map_table_conform(&table, wt_buf_view(&map), &got, &err),
                         rows[i][1] != NULL);
        if (rows[i][1])
            expect_bytes(wt_buf_view(&got), wt_buf_view(&wanted));
        for (int round = 0; round < 200; round++) {
            struct wt_map_table other = {0};
            struct wt_buf damaged = spelt(rows[i][0]);
            uint8_t id;
            garble(&damaged, "\x01\x02\x7f\x87\x8c\xff");
            uint8_t *copy = exact_copy(wt_buf_view(&damaged));
            assert_true(wt_map_table_id(&other, wt_view_of("x.Z"), &id, &err));
            wt_map_table_conform(&other, (struct wt_view){copy, damaged.len}, &got, &err);
            free(copy);
            wt_buf_free(&damaged);
            wt_map_table_free(&other);
        }
        wt_buf_free(&map);
        wt_buf_free(&wanted);
        wt_buf_free(&got);
    }
    wt_map_table_free(&table);
}

TEST(a_map_table_holds_127_classes) {
    struct wt_map_table table = {0};
    struct wt_error err;
    uint8_t id;
    for (int round = 0; round < 2; round++) {
        for (uint8_t name = 1; name <= INT8_MAX; name++) {
            assert_true(wt_map_table_id(&table, (struct wt_view){&name, 1}, &id, &err));
            assert_int_equal(id, name);
        }
        assert_false(wt_map_table_id(&table, wt_view_of("x.Y"), &id, &err));
        assert_int_equal(err.fault, WT_LIMIT);
    }
    wt_map_table_free(&table);
}

TOPIC(containers, CASE(hadoops_containers_survive_json),
      CASE(damaged_json_of_containers_is_parsed_or_refused),
      CASE(json_that_nests_without_end_is_refused), CASE(maps_are_given_the_ids_of_their_file),
      CASE(a_map_table_holds_127_classes))
