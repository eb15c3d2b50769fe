#include "pipeline/crew.h"

#include <pthread.h>
#include <stdlib.h>

struct member {
    struct wt_crew *crew;
    pthread_t id;
    void *worker;
};

struct slot {
    void *task;
    bool done;
};

struct wt_crew {
    struct wt_crew_plan plan;
    unsigned thread_limit, started;
    struct member *members; /* the first also lends its worker to the caller until it starts */
    size_t slot_count;
    struct slot *slots;
    uint64_t released;

    pthread_mutex_t lock; /* guards the rest, and each slot's `done` */
    pthread_cond_t has_work, has_result;
    uint64_t submitted, begun;
    bool closing;
};

/* Called with the lock held, which it lets go of meanwhile. */
static void work_on_next(struct wt_crew *crew, void *worker) {
    struct slot *slot = &crew->slots[crew->begun++ % crew->slot_count];
    pthread_mutex_unlock(&crew->lock);
    crew->plan.work(crew->plan.job, worker, slot->task);
    pthread_mutex_lock(&crew->lock);
    slot->done = true;
    pthread_cond_signal(&crew->has_result);
}

static void *serve(void *argument) {
    struct member *member = argument;
    struct wt_crew *crew = member->crew;
    pthread_mutex_lock(&crew->lock);
    while (!crew->closing) {
        if (crew->begun < crew->submitted)
            work_on_next(crew, member->worker);
        else
            pthread_cond_wait(&crew->has_work, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

struct wt_crew *wt_crew_new(const struct wt_crew_plan *plan, unsigned threads,
                            struct wt_error *err) {
    struct wt_crew *crew = malloc(sizeof *crew);
    if (crew) {
        *crew = (struct wt_crew){.plan = *plan,
                                 .thread_limit = threads > 1 ? threads : 0,
                                 .slot_count = threads > 1 ? 2 * (size_t)threads : 1,
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .has_work = PTHREAD_COND_INITIALIZER,
                                 .has_result = PTHREAD_COND_INITIALIZER};
        crew->members = calloc(crew->thread_limit + 1, sizeof *crew->members);
        crew->slots = calloc(crew->slot_count, sizeof *crew->slots);
    }
    bool ok = crew && crew->members && crew->slots &&
              (crew->members[0].worker = calloc(1, plan->worker_size + 1));
    for (size_t i = 0; ok && i < crew->slot_count; i++)
        ok = (crew->slots[i].task = calloc(1, plan->task_size)) != NULL;
    if (ok)
        return crew;
    wt_crew_free(crew);
    wt_fail_memory(err);
    return NULL;
}

void wt_crew_free(struct wt_crew *crew) {
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (unsigned i = 0; crew->members && i <= crew->thread_limit; i++) {
        struct member *member = &crew->members[i];
        if (i < crew->started)
            pthread_join(member->id, NULL);
        if (member->worker && crew->plan.free_worker)
            crew->plan.free_worker(member->worker);
        free(member->worker);
    }
    for (size_t i = 0; crew->slots && i < crew->slot_count; i++) {
        if (crew->slots[i].task)
            crew->plan.free_task(crew->slots[i].task);
        free(crew->slots[i].task);
    }
    free(crew->members);
    free(crew->slots);
    free(crew);
}

void *wt_crew_vacancy(struct wt_crew *crew) {
    bool all_out = crew->submitted - crew->released == crew->slot_count;
    return all_out ? NULL : crew->slots[crew->submitted % crew->slot_count].task;
}

/* If the system refuses a thread, those that exist do the work, or else the caller. */
static void start_thread(struct wt_crew *crew) {
    struct member *member = &crew->members[crew->started];
    member->crew = crew;
    if (!member->worker)
        member->worker = calloc(1, crew->plan.worker_size + 1);
    if (member->worker && pthread_create(&member->id, NULL, serve, member) == 0)
        crew->started++;
}

void wt_crew_submit(struct wt_crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->slots[crew->submitted++ % crew->slot_count].done = false;
    uint64_t waiting = crew->submitted - crew->begun;
    pthread_cond_signal(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    /* The caller can do a lone task as well as a new thread would. */
    for (uint64_t i = 0; crew->submitted > 1 && i < waiting && crew->started < crew->thread_limit;
         i++)
        start_thread(crew);
}

bool wt_crew_is_idle(const struct wt_crew *crew) {
    return crew->released == crew->submitted;
}

void *wt_crew_oldest(struct wt_crew *crew) {
    if (wt_crew_is_idle(crew))
        return NULL;
    struct slot *slot = &crew->slots[crew->released % crew->slot_count];
    pthread_mutex_lock(&crew->lock);
    while (!slot->done) {
        if (crew->started)
            pthread_cond_wait(&crew->has_result, &crew->lock);
        else
            work_on_next(crew, crew->members[0].worker);
    }
    pthread_mutex_unlock(&crew->lock);
    return slot->task;
}

void wt_crew_release(struct wt_crew *crew) {
    crew->released++;
}
