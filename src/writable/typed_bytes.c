#include "writable/typed_bytes.h"

#include "writable/decode_parts.h"

#define TEN(tens)                                                                                  \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

struct wt_typed_code wt_typed_code_of(uint8_t code) {
    enum { FIRST_OWN = 50, LAST_OWN = 200 };
    static const struct wt_typed_code standard[] = {
        {WT_BYTES, WT_LITERAL("bytes")},     {WT_BYTE, WT_LITERAL("byte")},
        {WT_BOOLEAN, WT_LITERAL("boolean")}, {WT_INT, WT_LITERAL("int")},
        {WT_LONG, WT_LITERAL("long")},       {WT_FLOAT, WT_LITERAL("float")},
        {WT_DOUBLE, WT_LITERAL("double")},   {WT_STRING, WT_LITERAL("string")},
        {WT_ARRAY, WT_LITERAL("vector")},    {WT_ARRAY, WT_LITERAL("list")},
        {WT_MAP, WT_LITERAL("map")},
    };
    /* Tags are borrowed, so each number from 50 to 200 has its three digits here. */
    static const uint8_t numbers[] =
        TEN("05") TEN("06") TEN("07") TEN("08") TEN("09") TEN("10") TEN("11") TEN("12") TEN("13")
            TEN("14") TEN("15") TEN("16") TEN("17") TEN("18") TEN("19") "200";
    if (code < WT_COUNT(standard))
        return standard[code];
    if (code < FIRST_OWN || code > LAST_OWN)
        return (struct wt_typed_code){0};
    struct wt_view number = {numbers + 3 * (size_t)(code - FIRST_OWN), 3};
    return (struct wt_typed_code){WT_BYTES, wt_view_from(number, code < 100)};
}

int wt_typed_code_tagged(struct wt_view tag) {
    for (int code = 0; tag.len && code <= UINT8_MAX; code++)
        if (wt_view_equal(tag, wt_typed_code_of((uint8_t)code).tag))
            return code;
    return -1;
}

static bool decode_items(struct wt_decoder *d, enum wt_kind kind, bool is_list,
                         struct wt_cursor *c) {
    size_t index, count = 0, expected = 0;
    if (!wt_open_value(d, kind, &index) || (!is_list && !wt_decode_count(d, WT_INT, c, &expected)))
        return false;
    expected *= kind == WT_MAP ? 2 : 1;
    for (; is_list ? !wt_left(c) || *c->pos != WT_TYPED_LIST_END : count < expected; count++)
        if (!wt_decode_typed_bytes(d, c))
            return false;
    if (is_list)
        wt_decoder_note(d, (struct wt_view){c->pos++, 1}, "end of list", NULL);
    return wt_close_value(d, index, count);
}

bool wt_decode_typed_bytes(struct wt_decoder *d, struct wt_cursor *c) {
    struct wt_value first;
    if (!wt_decode_part(d, WT_BYTE, "type code", c, &first))
        return wt_fail(d->err, WT_CORRUPT, "typed bytes end before a value");
    uint8_t code = (uint8_t)first.integer;
    struct wt_typed_code meaning = wt_typed_code_of(code);
    if (meaning.kind == WT_NULL)
        return wt_fail(d->err, WT_CORRUPT, "typed bytes have no code %u", code);
    size_t index = wt_next_index(d);
    if (!(wt_kind_is_leaf(meaning.kind) ? wt_decode_value(d, wt_type_of(meaning.kind), c)
                                        : decode_items(d, meaning.kind, code == WT_TYPED_LIST, c)))
        return false;
    wt_value_at(d, index)->tag = meaning.tag;
    if (meaning.kind == WT_BYTES) /* they print without the spaces of a BytesWritable */
        wt_value_at(d, index)->kind = WT_RAW;
    return true;
}
