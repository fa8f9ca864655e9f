// Eight threads read one matrix at once. Each round has a fresh one, so its merged log, device copy, cached
// transpose and caches are all made under contention. Then schedules do the same, and callers' OpenMP regions
// make every kind of call. Usage: grapnel_threads [DEVICE]...
#include "formats/matrix.h"
#include "opencl/pool.h"
#include "openmp.h"
#include "readers.h"
#include "schedules.h"
#include "support/settings.h"

enum { THREADS = 8 };

typedef struct {
    pthread_t thread;
    pthread_barrier_t *start;
    const Shared *shared;
    size_t first_reader, readers_to_run;
    unsigned wrong;
} Worker;

static bool holds(bool condition, const char *complaint) {
    if (!condition)
        fprintf(stderr, "%s\n", complaint);
    return condition;
}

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

// Thread t runs `count` readers in turn, from number first + t * stagger.
static bool run_round(const char *device, size_t first, size_t stagger, size_t count) {
    Shared shared = shared_new(device);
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
    Shared first = shared_new(device), second = shared_new(device);
    bool right = schedules_read_right(&first);
    right = schedules_add_right(&second, THREADS) && right;
    shared_free(&first);
    shared_free(&second);
    return right;
}

// All threads race for one implementation's cache. The first reader multiplies by a dense vector.
static bool run_pinned(const char *device, const char *implementation) {
    uint64_t tasks_before = tasks_of(implementation);
    MUST(gn_implementation_pin(implementation));
    bool right = run_round(device, 0, 0, 1);
    MUST(gn_implementation_pin(NULL));
    return holds(tasks_of(implementation) == tasks_before + THREADS, "a pinned implementation did not run") &&
           right;
}

// With a quarter of the device memory that the readers take, they keep displacing each other's data.
static bool run_short_of_memory(const char *device) {
    pool_restart_peak();
    bool right = run_round(device, 0, 1, reader_count);
    uint64_t budget = pool_restart_peak() / 4;
    set_device_budget(budget);
    for (size_t stagger = 0; stagger <= 2; stagger++)
        right = run_round(device, 0, stagger, reader_count) && right;
    right = run_schedules(device) && right;
    uint64_t peak = pool_restart_peak();
    set_device_budget(WHOLE_DEVICE);
    return holds(peak > 0 && peak <= budget, "the device was unused, or over its budget") && right;
}

static bool test_device(const char *device) {
    uint64_t tasks_before = tasks_on("opencl");
    bool is_cpu = strcmp(device, "cpu") == 0, is_auto = strcmp(device, "auto") == 0;
    bool right = true;
    // First each thread starts with another reader, and then all race for the same lazy state.
    for (size_t stagger = 1; stagger <= 3; stagger++)
        right = run_round(device, 0, stagger, reader_count) && right;
    for (size_t first = 0; first < reader_count; first++)
        right = run_round(device, first, 0, 1) && right;
    right = run_schedules(device) && right;
    right = openmp_readers_get_right_answers(device) && right;
    if (is_cpu) {
        right = openmp_callers_get_right_answers() && right;
    } else if (!is_auto) {
        right = run_pinned(device, "mxv_tiles_opencl") && right;
        right = run_pinned(device, "mxv_sweep_opencl") && right;
        right = run_short_of_memory(device) && right;
    }
    right = holds(is_auto || (tasks_on("opencl") == tasks_before) == is_cpu,
                  "the tasks ran on the wrong device") &&
            right;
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
