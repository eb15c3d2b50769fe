#include "format/json.h"

#include "text/escape.h"
#include "text/radix.h"
#include "text/utf8.h"

bool wt_json_fail(struct wt_cursor at, const char *expected, struct wt_error *err) {
    if (wt_json_peek(&at) < 0)
        return wt_fail(err, WT_CORRUPT, "expected %s, but the JSON ends", expected);
    return wt_fail(err, WT_CORRUPT, "expected %s at '%.*s'", expected,
                   (int)wt_min(wt_left(&at), 24), (const char *)at.pos);
}

bool wt_json_expect(struct wt_cursor *c, char mark, struct wt_error *err) {
    return wt_json_take(c, mark) || wt_json_fail(*c, (char[]){'\'', mark, '\'', 0}, err);
}

static inline bool is_word_byte(uint8_t byte) {
    return (unsigned)byte - '0' < 10 || (byte | 0x20U) - 'a' < 26 || byte == '-' || byte == '.' ||
           byte == '+';
}

struct wt_view wt_json_take_word(struct wt_cursor *c) {
    wt_json_peek(c);
    const uint8_t *start = c->pos, *end = start;
    while (end < c->end && is_word_byte(*end))
        end++;
    c->pos = end;
    return (struct wt_view){start, (size_t)(end - start)};
}

bool wt_json_take_null(struct wt_cursor *c) {
    struct wt_cursor after = *c;
    if (wt_json_peek(&after) != 'n' || !wt_view_is(wt_json_take_word(&after), "null"))
        return false;
    *c = after;
    return true;
}

/* Takes "uXXXX". */
static bool take_unit(struct wt_cursor *c, uint32_t *unit) {
    struct wt_view text;
    if (!wt_take(c, 5, &text) || text.data[0] != 'u')
        return false;
    *unit = 0;
    for (size_t i = 1; i < text.len; i++) {
        int digit = wt_hex_digit(text.data[i]);
        if (digit < 0)
            return false;
        *unit = *unit << 4 | (uint32_t)digit;
    }
    return true;
}

/* Takes what follows a backslash. */
static bool take_escape(struct wt_cursor *c, uint32_t *code) {
    static const uint8_t meanings[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                          ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    if (wt_left(c) && meanings[*c->pos]) {
        *code = meanings[*c->pos++];
        return true;
    }
    if (!take_unit(c, code))
        return false;
    struct wt_cursor after = *c;
    uint32_t low;
    if (*code >> 10 == 0x36 && wt_left(&after) && *after.pos++ == '\\' && take_unit(&after, &low) &&
        low >> 10 == 0x37) {
        *code = 0x10000 + ((*code & 0x3ff) << 10 | (low & 0x3ff));
        *c = after;
    }
    return true;
}

/* With no scratch buffer, escapes are checked and not decoded. */
bool wt_json_take_string(struct wt_cursor *c, struct wt_buf *scratch, struct wt_view *string,
                         struct wt_error *err) {
    if (!wt_json_take(c, '"'))
        return wt_json_fail(*c, "a string", err);
    for (bool escaped = false;; escaped = true) {
        wt_take(c, wt_plain_span(wt_rest(c), '"', '\\'), string);
        if (!wt_left(c))
            return wt_fail(err, WT_CORRUPT, "a JSON string is not closed");
        uint8_t special = *c->pos++;
        if (special == '"' && !(escaped && scratch))
            return true;
        uint32_t code = 0;
        if (special != '"' && (special != '\\' || !take_escape(c, &code)))
            return wt_fail(err, WT_CORRUPT, "a JSON string has %s",
                           special == '\\' ? "a bad escape" : "an unescaped control character");
        if (!scratch)
            continue;
        if (!escaped)
            wt_buf_clear(scratch);
        uint8_t *to = wt_buf_reserve(scratch, string->len + 4);
        if (!to)
            return wt_fail_memory(err);
        to = wt_put(to, *string);
        wt_buf_commit(scratch, special == '"' ? to : wt_put_utf8(to, code));
        *string = wt_buf_view(scratch);
        if (special == '"')
            return true;
    }
}

enum wt_next wt_json_next_item(struct wt_cursor *c, char closing, size_t items_so_far,
                               struct wt_error *err) {
    if (wt_json_take(c, closing))
        return WT_END;
    return wt_more_if(!items_so_far || wt_json_take(c, ',') ||
                      wt_json_fail(*c, closing == ']' ? "',' or ']'" : "',' or '}'", err));
}

enum wt_next wt_json_next_member(struct wt_cursor *c, size_t members_so_far, struct wt_buf *scratch,
                                 struct wt_view *name, struct wt_error *err) {
    enum wt_next next = wt_json_next_item(c, '}', members_so_far, err);
    if (next != WT_MORE)
        return next;
    return wt_more_if(wt_json_take_string(c, scratch, name, err) && wt_json_expect(c, ':', err));
}

bool wt_json_skip(struct wt_cursor *c, struct wt_error *err) {
    size_t depth = 0;
    do {
        int next = wt_json_peek(c);
        struct wt_view string;
        if (next == '"') {
            if (!wt_json_take_string(c, NULL, &string, err))
                return false;
        } else if (next == '[' || next == '{') {
            c->pos++;
            depth++;
        } else if (depth && (next == ']' || next == '}' || next == ',' || next == ':')) {
            c->pos++;
            depth -= next == ']' || next == '}';
        } else if (!wt_json_take_word(c).len) {
            return wt_json_fail(*c, "a value", err);
        }
    } while (depth);
    return true;
}
