/* The half of dump that turns values into bytes and back. */
#ifndef CMD_DUMP_VALUES_H
#define CMD_DUMP_VALUES_H

#include "format/hex_view.h"
#include "io/output.h"

/* Exactly one of `type` and `charset` is set. */
struct value_dump {
    const struct wt_type *type;
    const char *charset;
    const char *encoding; /* of the stored Text, or NULL */
    bool decode, explain, json;
    struct wt_hex_view *view;
    struct wt_output *output;
};

/* Takes the operands, or else standard input. A bad operand is reported, and the others go on. */
bool dump_values(const struct value_dump *, char **operands, struct wt_error *);

#endif
