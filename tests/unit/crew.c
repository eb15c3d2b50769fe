#include "unit.h"

#include <pthread.h>
#include <sched.h>

#include "pipeline/crew.h"

struct task {
    uint64_t number, square;
    unsigned yields, times_done;
    pthread_t thread;
    struct wt_buf memory; /* a leak shows a task that was not freed */
};

struct worker {
    unsigned tasks;
};

static atomic_uint done, counted, workers;

static void work(const void *job, void *worker, void *memory) {
    (void)job;
    struct task *task = memory;
    for (unsigned i = 0; i < task->yields; i++)
        sched_yield();
    task->square = task->number * task->number;
    task->times_done++;
    task->thread = pthread_self();
    wt_buf_add_byte(&task->memory, 0);
    ((struct worker *)worker)->tasks++;
    done++;
}

static void free_task(void *task) {
    wt_buf_free(&((struct task *)task)->memory);
}

static void free_worker(void *worker) {
    counted += ((struct worker *)worker)->tasks;
    workers++;
}

static struct wt_crew *crew_of(unsigned threads) {
    const struct wt_crew_plan plan = {NULL, sizeof(struct task), sizeof(struct worker),
                                      work, free_task,           free_worker};
    struct wt_error err;
    done = counted = workers = 0;
    struct wt_crew *crew = wt_crew_new(&plan, threads, &err);
    expect(crew, "%s", err.what);
    return crew;
}

static bool submit(struct wt_crew *crew, uint64_t number) {
    struct task *task = wt_crew_vacancy(crew);
    if (!task)
        return false;
    task->number = number;
    task->times_done = 0;
    task->yields = !random_below(16);
    wt_crew_submit(crew);
    return true;
}

TEST(a_crew_does_each_task_once_and_returns_them_in_order) {
    enum { TASKS = 200 };
    for (unsigned threads = 1; threads <= 5; threads++) {
        struct wt_crew *crew = crew_of(threads);
        for (uint64_t sent = 0, back = 0; back < TASKS;) {
            assert_int_equal(wt_crew_is_idle(crew), sent == back);
            if (sent < TASKS && random_below(3) && submit(crew, sent)) {
                sent++;
                continue;
            }
            const struct task *task = wt_crew_oldest(crew);
            assert_int_equal(task == NULL, sent == back);
            if (!task)
                continue;
            assert_ptr_equal(wt_crew_oldest(crew), task);
            assert_int_equal(task->square, back * back);
            assert_int_equal(task->times_done, 1);
            assert_true(threads > 1 || pthread_equal(task->thread, pthread_self()));
            wt_crew_release(crew);
            back++;
        }
        wt_crew_free(crew);
        assert_int_equal(counted, TASKS);
        assert_in_range(workers, 1, threads);
    }
}

TEST(a_crew_leaves_a_lone_task_to_the_caller) {
    struct wt_crew *crew = crew_of(4);
    assert_true(submit(crew, 3));
    assert_true(pthread_equal(((struct task *)wt_crew_oldest(crew))->thread, pthread_self()));
    wt_crew_free(crew);
}

TEST(a_crew_is_bounded_and_can_be_freed_with_tasks_out) {
    for (unsigned round = 0; round < 24; round++) {
        unsigned threads = 1 + round % 4, sent = 0;
        struct wt_crew *crew = crew_of(threads);
        while (sent <= 2 * threads && submit(crew, sent))
            sent++;
        assert_in_range(sent, threads, 2 * threads);
        wt_crew_free(crew);
        assert_int_equal(counted, done);
        assert_true(done <= sent);
    }
    wt_crew_free(NULL);
}

TOPIC(crew, CASE(a_crew_does_each_task_once_and_returns_them_in_order),
      CASE(a_crew_leaves_a_lone_task_to_the_caller),
      CASE(a_crew_is_bounded_and_can_be_freed_with_tasks_out))
