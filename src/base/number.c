#include "base/number.h"

#include <errno.h>
#include <float.h>
#include <math.h>

#include "base/charconv.h"

/* Rewrites C's "1e+07" or "1.5e-10", which starts at `first`, as "1.0E7" or "1.5E-10". */
static uint8_t *respell_scientific(const uint8_t *first, uint8_t *end) {
    uint8_t *mark = end[-4] == 'e' ? end - 4 : end - 5;
    int64_t exponent = 0;
    wt_parse_signed((struct wt_view){mark + 1, (size_t)(end - mark - 1)}, &exponent);
    if (mark == first + 1)
        mark = wt_put(mark, wt_view_of(".0"));
    *mark++ = 'E';
    return wt_put_signed(mark, exponent);
}

uint8_t *wt_put_real(uint8_t *to, double value, bool single) {
    if (isnan(value))
        return wt_put(to, wt_view_of("NaN"));
    char *last = (char *)to + WT_NUMBER_ROOM;
    *to = '-';
    to += signbit(value) != 0;
    value = fabs(value);
    if (value == 0 || (value >= 1e-3 && value < 1e7)) {
        int64_t whole = (int64_t)value;
        if ((double)whole == value)
            return wt_put(wt_put_signed(to, whole), wt_view_of(".0"));
        return (uint8_t *)wt_shortest_plain((char *)to, last, value, single);
    }
    if (isinf(value))
        return wt_put(to, wt_view_of("Infinity"));
    char *end = wt_shortest_scientific((char *)to, last, value, single);
    /* Java prints at least two digits, and only for a subnormal can the second be other than 0. */
    if (to[1] == 'e' && value < (single ? (double)FLT_MIN : DBL_MIN))
        end = wt_two_digit_scientific((char *)to, last, value);
    return respell_scientific(to, (uint8_t *)end);
}

static bool take_sign(struct wt_view *text) {
    bool negative = text->len && text->data[0] == '-';
    if (negative || (text->len && text->data[0] == '+'))
        *text = wt_view_from(*text, 1);
    return negative;
}

static enum wt_parsed parse_digits(struct wt_view text, uint64_t *out) {
    uint64_t value = 0;
    bool overflow = false;
    for (size_t i = 0; i < text.len; i++) {
        unsigned digit = (unsigned)text.data[i] - '0';
        if (digit > 9)
            return WT_NOT_A_NUMBER;
        overflow |= __builtin_mul_overflow(value, 10, &value);
        overflow |= __builtin_add_overflow(value, digit, &value);
    }
    *out = value;
    return !text.len ? WT_NOT_A_NUMBER : overflow ? WT_OUT_OF_RANGE : WT_PARSED;
}

enum wt_parsed wt_parse_unsigned(struct wt_view text, uint64_t *out) {
    bool negative = take_sign(&text);
    enum wt_parsed result = parse_digits(text, out);
    return result == WT_PARSED && negative && *out ? WT_OUT_OF_RANGE : result;
}

enum wt_parsed wt_parse_signed(struct wt_view text, int64_t *out) {
    bool negative = take_sign(&text);
    uint64_t size;
    enum wt_parsed result = parse_digits(text, &size);
    if (result != WT_PARSED)
        return result;
    *out = (int64_t)(negative ? 0 - size : size);
    return size > (uint64_t)INT64_MAX + negative ? WT_OUT_OF_RANGE : WT_PARSED;
}

enum wt_parsed wt_parse_real(struct wt_view text, bool single, double *out) {
    if (text.len > 1 && text.data[0] == '+' && text.data[1] != '-')
        text = wt_view_from(text, 1);
    const char *first = (const char *)text.data;
    int fault = wt_read_real(first, first + text.len, single, out);
    return !fault ? WT_PARSED : fault == ERANGE ? WT_OUT_OF_RANGE : WT_NOT_A_NUMBER;
}

static bool strip_suffix(struct wt_view *text, const char *suffix) {
    size_t len = strlen(suffix);
    if (text->len < len || !wt_spells(wt_view_from(*text, text->len - len), suffix))
        return false;
    text->len -= len;
    return true;
}

enum wt_parsed wt_parse_size(struct wt_view text, uint64_t *out) {
    static const char *const units[] = {"k", "m", "g", "t"};
    bool needs_unit = strip_suffix(&text, "ib");
    if (!needs_unit)
        strip_suffix(&text, "b");
    unsigned shift = 0;
    for (unsigned i = 0; i < WT_COUNT(units) && !shift; i++)
        if (strip_suffix(&text, units[i]))
            shift = 10 * (i + 1);
    enum wt_parsed result = needs_unit && !shift ? WT_NOT_A_NUMBER : wt_parse_unsigned(text, out);
    if (result != WT_PARSED)
        return result;
    if (*out > UINT64_MAX >> shift)
        return WT_OUT_OF_RANGE;
    *out <<= shift;
    return WT_PARSED;
}
