/* Batches of consecutive numbers. cmocka is not thread-safe, so stages only take notes. */
#include "unit.h"

#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "pipeline/pipeline.h"

enum { BATCHES = 120, NUMBERS = 4, NEVER = BATCHES * NUMBERS + 1 };

struct job {
    size_t stop_at, waits_at; /* a number, and a batch whose fill waits to be interrupted */
    enum wt_next stop_with;
    bool drains_early;
    sem_t wake;
    size_t filled, most_in_flight, interrupts;
    atomic_size_t drained;
    bool disordered, stopped;
};

struct batch {
    size_t first, end;
};

static bool fill(void *argument, void *memory) {
    struct job *job = argument;
    struct batch *batch = memory;
    if (job->waits_at && job->filled == job->waits_at)
        sem_wait(&job->wake);
    batch->first = batch->end = NUMBERS * job->filled++;
    job->most_in_flight = wt_max(job->most_in_flight, job->filled - job->drained / NUMBERS);
    return job->filled < BATCHES;
}

static void work(const void *argument, void *worker, void *memory, struct wt_turn *turn) {
    const struct job *job = argument;
    struct batch *batch = memory;
    ++*(size_t *)worker;
    for (size_t end = batch->first + NUMBERS; ++batch->end < end;) {
        if (batch->end % 7 == 0)
            sched_yield();
        if (job->drains_early && batch->end % 5 == 0 && !wt_turn_drain(turn))
            return;
    }
}

static enum wt_next drain(void *argument, void *memory, struct wt_error *err) {
    struct job *job = argument;
    struct batch *batch = memory;
    job->disordered |= batch->first != job->drained || job->stopped;
    job->drained = batch->first = batch->end;
    if (batch->end < job->stop_at)
        return WT_MORE;
    job->stopped = true;
    if (job->stop_with == WT_FAILED)
        wt_error_set(err, WT_IO, "the drain failed");
    return job->stop_with;
}

static void interrupt(void *argument) {
    struct job *job = argument;
    job->interrupts++;
    sem_post(&job->wake);
}

static size_t batches_worked;

static void free_batch(void *batch) {
    (void)batch;
}

static void free_worker(void *worker) {
    batches_worked += *(size_t *)worker;
}

static void run(struct job *job, unsigned threads) {
    const struct wt_pipeline pipeline = {.job = job,
                                         .batch_size = sizeof(struct batch),
                                         .worker_size = sizeof(size_t),
                                         .fill = fill,
                                         .work = work,
                                         .drain = drain,
                                         .interrupt = interrupt,
                                         .free_batch = free_batch,
                                         .free_worker = free_worker};
    struct wt_error err = {0};
    batches_worked = 0;
    sem_init(&job->wake, 0, 0);
    bool ok = wt_pipeline_run(&pipeline, threads, &err);
    sem_destroy(&job->wake);
    assert_int_equal(ok, job->stop_with != WT_FAILED);
    assert_string_equal(err.what, ok ? "" : "the drain failed");
    assert_false(job->disordered);
    assert_int_equal(batches_worked, job->filled);
    assert_in_range(job->most_in_flight, 1, 2 * (size_t)threads);
    assert_int_equal(job->interrupts, job->stop_at != NEVER);
}

TEST(batches_are_drained_in_order) {
    for (unsigned round = 0; round < 32; round++) {
        struct job job = {.stop_at = NEVER, .drains_early = round % 2};
        run(&job, 1 + round / 2);
        assert_int_equal(job.drained, NEVER - 1);
    }
}

TEST(nothing_is_drained_after_a_stop) {
    for (unsigned round = 0; round < 64; round++) {
        struct job job = {.stop_at = 1 + random_below(NEVER - 1),
                          .drains_early = round & 1,
                          .stop_with = round & 2 ? WT_END : WT_FAILED};
        run(&job, 1 + round / 4);
        assert_in_range(job.drained, job.stop_at, job.stop_at + NUMBERS - 1);
    }
}

TEST(a_stop_wakes_a_fill_that_waits) {
    for (unsigned threads = 1; threads <= 16; threads++) {
        struct job job = {.stop_at = 20 * (size_t)NUMBERS, .waits_at = 20, .stop_with = WT_END};
        run(&job, threads);
        assert_int_equal(job.drained, job.stop_at);
    }
}

TOPIC(pipeline, CASE(batches_are_drained_in_order), CASE(nothing_is_drained_after_a_stop),
      CASE(a_stop_wakes_a_fill_that_waits))
