/* Bytes as hex and as Base64. */
#ifndef WT_TEXT_RADIX_H
#define WT_TEXT_RADIX_H

#include "base/buf.h"

/* "00ff41": needs room for two characters a byte. */
uint8_t *wt_put_hex(uint8_t *to, struct wt_view);
uint8_t *wt_put_hex_portable(uint8_t *to, struct wt_view);

/* "00 ff 41": needs room for three. */
uint8_t *wt_put_spaced_hex(uint8_t *to, struct wt_view);
uint8_t *wt_put_spaced_hex_portable(uint8_t *to, struct wt_view);

static inline size_t wt_base64_room(size_t len) {
    return (len + 2) / 3 * 4;
}
uint8_t *wt_put_base64(uint8_t *to, struct wt_view);
uint8_t *wt_put_base64_portable(uint8_t *to, struct wt_view);

/* The digit's value, or -1. */
static inline int wt_hex_digit(uint8_t digit) {
    unsigned decimal = (unsigned)digit - '0', letter = (digit | 0x20U) - 'a';
    return decimal < 10 ? (int)decimal : letter < 6 ? (int)letter + 10 : -1;
}

/* These append the bytes, or return false if the text is malformed. Hex may have either case, and
 * blanks or "0x" between bytes. Base64 may lack its padding. */
bool wt_parse_hex(struct wt_view, struct wt_buf *out);
bool wt_parse_base64(struct wt_view, struct wt_buf *out);

#endif
