/* The typed bytes of Hadoop Streaming: a code byte, then a body. */
#ifndef WT_WRITABLE_TYPED_BYTES_H
#define WT_WRITABLE_TYPED_BYTES_H

#include "writable/type.h"

enum { WT_TYPED_STRING = 7, WT_TYPED_LIST = 9, WT_TYPED_LIST_END = 0xff };

struct wt_typed_code {
    enum wt_kind kind;  /* how the body is stored; WT_NULL if the code means nothing */
    struct wt_view tag; /* a name, or for an application's own code its number */
};

struct wt_typed_code wt_typed_code_of(uint8_t code);
/* The code with this tag, or -1. */
int wt_typed_code_tagged(struct wt_view tag);

#endif
