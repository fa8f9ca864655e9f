// Eight threads read one matrix at once. Each round has a fresh one, so its merged log, device copy, cached
// transpose and plans are all made under contention. Then schedules do the same.
// Usage: grapnel_threads [DEVICE]...
#include <pthread.h>

#include "base/tuning.h"
#include "readers.h"
#include "schedules.h"

enum { THREADS = 8 };

typedef struct {
    pthread_t thread;
    pthread_barrier_t *start;
    const Shared *shared;
    size_t first_reader, readers_to_run;
    unsigned wrong;
} Worker;

static void *work(void *argument) {
    Worker *worker = argument;
    pthread_barrier_wait(worker->start);
    for (size_t i = 0; i < worker->readers_to_run; i++) {
        const Reader *reader = &readers[(worker->first_reader + i) % reader_count];
        if (!reader->is_right(worker->shared)) {
            fprintf(stderr, "wrong answer: %s\n", reader->name);
            worker->wrong++;
        }
    }
    return NULL;
}

static Shared fresh_objects(const char *device) {
    MUST(gn_device_select("cpu"));
    Shared shared = shared_new();
    MUST(gn_device_select(device));
    return shared;
}

// Thread t runs `count` readers in turn, from number first + t * stagger.
static bool run_round(const char *device, size_t first, size_t stagger, size_t count) {
    Shared shared = fresh_objects(device);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    Worker workers[THREADS];
    for (size_t t = 0; t < THREADS; t++) {
        workers[t] = (Worker){
            .start = &start, .shared = &shared, .first_reader = first + t * stagger, .readers_to_run = count};
        start_thread(&workers[t].thread, work, &workers[t]);
    }
    unsigned wrong = 0;
    for (size_t t = 0; t < THREADS; t++) {
        pthread_join(workers[t].thread, NULL);
        wrong += workers[t].wrong;
    }
    pthread_barrier_destroy(&start);
    shared_free(&shared);
    return wrong == 0;
}

static bool run_schedules(const char *device) {
    Shared first = fresh_objects(device), second = fresh_objects(device);
    bool right = schedules_read_right(&first);
    right = schedules_add_right(&second, THREADS) && right;
    shared_free(&first);
    shared_free(&second);
    return right;
}

static uint64_t opencl_tasks(void) {
    uint64_t tasks = 0;
    for (size_t i = 0; i < gn_implementation_count(); i++)
        if (strcmp(gn_implementation_get(i)->device, "opencl") == 0)
            tasks += gn_implementation_task_count(i);
    return tasks;
}

static bool test_device(const char *device) {
    uint64_t tasks_before = opencl_tasks();
    bool right = true;
    // First each thread starts with another reader, and then all race for the same lazy state.
    for (size_t stagger = 1; stagger <= 3; stagger++)
        right = run_round(device, 0, stagger, reader_count) && right;
    for (size_t first = 0; first < reader_count; first++)
        right = run_round(device, first, 0, 1) && right;
    right = run_schedules(device) && right;
    if (strcmp(device, "auto") != 0 && (opencl_tasks() == tasks_before) != (strcmp(device, "cpu") == 0)) {
        fputs("the tasks ran on the wrong device\n", stderr);
        right = false;
    }
    printf("%d threads on %s: %s\n", THREADS, device, right ? "right" : "WRONG");
    return right;
}

int main(int argc, char **argv) {
    char *defaults[] = {"cpu", "opencl"};
    char **devices = argc > 1 ? argv + 1 : defaults;
    int count = argc > 1 ? argc - 1 : 2, passed = 0;
    tuning_shrink();
    MUST(GrB_init(GrB_NONBLOCKING));
    for (int i = 0; i < count; i++)
        passed += test_device(devices[i]);
    MUST(GrB_finalize());
    printf("threads: %d passed, %d failed\n", passed, count - passed);
    return passed == count ? 0 : 1;
}
