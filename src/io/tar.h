/* Tar streams, by libarchive. It is loaded on first use, so that no other job waits for it. */
#ifndef WT_IO_TAR_H
#define WT_IO_TAR_H

#include "io/output.h"
#include "io/reader.h"

/* A zeroed one is closed. It must not move while it is open. */
struct wt_tar {
    struct archive *archive;
    struct archive_entry *entry; /* for writing */
    struct wt_reader *reader;
    struct wt_output *output;
    struct wt_error fault; /* of the reader or the output */
};

enum wt_tar_kind { WT_TAR_FILE, WT_TAR_DIRECTORY, WT_TAR_HARD_LINK, WT_TAR_OTHER };

bool wt_tar_open_reader(struct wt_tar *, struct wt_reader *, struct wt_error *);
/* The name lasts until the next call. A stream without its end mark is an error. */
enum wt_next wt_tar_next(struct wt_tar *, const char **name, enum wt_tar_kind *, uint64_t *size,
                         struct wt_error *);
/* Appends the current file's content, which is of that size. */
bool wt_tar_read(struct wt_tar *, size_t size, struct wt_buf *out, struct wt_error *);

bool wt_tar_open_writer(struct wt_tar *, struct wt_output *, struct wt_error *);
bool wt_tar_write(struct wt_tar *, const char *name, struct wt_view content, int64_t time,
                  struct wt_error *);
bool wt_tar_finish(struct wt_tar *, struct wt_error *);

void wt_tar_close(struct wt_tar *);

#endif
