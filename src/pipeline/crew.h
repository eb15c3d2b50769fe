/* Threads that work ahead for one caller, which hands out tasks and gets them back in order. It
 * suits a stage whose units are not a pipeline's batches, such as compressing blocks. */
#ifndef WT_PIPELINE_CREW_H
#define WT_PIPELINE_CREW_H

#include "base/error.h"

/* Tasks and workers are zeroed memory of the given sizes, made once and reused. */
struct wt_crew_plan {
    const void *job;
    size_t task_size, worker_size;
    void (*work)(const void *job, void *worker, void *task);
    void (*free_task)(void *task);
    void (*free_worker)(void *worker);
};

struct wt_crew;

/* Threads start only once tasks wait for them. With one, the caller does all the work. */
struct wt_crew *wt_crew_new(const struct wt_crew_plan *, unsigned threads, struct wt_error *);
/* Abandons the tasks that have not begun. Takes NULL. */
void wt_crew_free(struct wt_crew *);

/* The task to prepare and submit next, or NULL while all are out. */
void *wt_crew_vacancy(struct wt_crew *);
void wt_crew_submit(struct wt_crew *);

bool wt_crew_is_idle(const struct wt_crew *);

/* The oldest task once its work is done, or NULL if none is out. It stays the oldest until it is
 * released. */
void *wt_crew_oldest(struct wt_crew *);
void wt_crew_release(struct wt_crew *);

#endif
