/* Hadoop reads all of a file's MapWritables into one object, and fails if a class changes its id.
 * This keeps a file's ids steady. */
#ifndef WT_WRITABLE_MAP_TABLE_H
#define WT_WRITABLE_MAP_TABLE_H

#include "writable/decode.h"

/* The ids given out so far. Start it zeroed. */
struct wt_map_table {
    struct wt_buf entries; /* as a map stores them: an id, counting from 1, and a name */
    unsigned count;
    struct wt_decoder decoder;
};

/* The JSON member that lists a map's classes, where its entries do not imply their ids. */
#define WT_CLASSES_MEMBER "$classes"

static inline bool wt_map_take_class(struct wt_cursor *entries, uint32_t *id,
                                     struct wt_view *name) {
    return wt_take_unsigned(entries, 1, id) && wt_take_counted(entries, 2, name);
}

/* The entries of the table that starts a serialized map, or false if it is cut short. */
bool wt_map_table_of(struct wt_view map, struct wt_view *entries);

/* The id of a class in the table, which gains it if need be. */
bool wt_map_table_id(struct wt_map_table *, struct wt_view java_class, uint8_t *id,
                     struct wt_error *);

/* Appends the map, with its ids changed if they disagree with the table. */
bool wt_map_table_conform(struct wt_map_table *, struct wt_view map, struct wt_buf *out,
                          struct wt_error *);

void wt_map_table_free(struct wt_map_table *);

#endif
