// Leaving without GrB_finalize while there is work in flight, and calls in a forked child.
#include <semaphore.h>
#include <time.h>
#include <unistd.h>

#include "parts.h"

static World world;
static const char *device;
static sem_t has_begun;
static useconds_t delay;

static GrB_Info announce_start(void *unused) {
    (void)unused;
    sem_post(&has_begun);
    return GrB_SUCCESS;
}

static GrB_Info block_for_ever(void *unused) {
    announce_start(unused);
    while (true)
        pause();
    return GrB_SUCCESS;
}

// Submits a callback and then a long chain of products, and returns once the callback has been called.
static void submit_work(gn_task_callback first) {
    sem_init(&has_begun, 0, 0);
    MUST(gn_schedule_new(&world.schedule));
    MUST(gn_schedule_begin(world.schedule));
    MUST(gn_schedule_add_callback(world.schedule, first, NULL, (gn_task_use[]){GN_WRITES(world.w)}, 1));
    for (int k = 0; k < 200; k++)
        MUST(GrB_mxv(world.w, NULL, world.plus, world.semiring, world.A, world.u, NULL));
    MUST(gn_schedule_end(world.schedule));
    MUST(gn_schedule_submit(world.schedule));
    while (sem_wait(&has_begun) != 0)
        continue;
}

static void start_world(void) {
    start_library();
    world = world_new(&(Setting){.shape = SPARSE, .is_threaded = true}, device);
}

// ---- Exit

static void exit_after_calls(void) {
    start_world();
    for (int k = 0; k < 100; k++)
        MUST(GrB_mxv(world.w, NULL, world.plus, world.semiring, world.A, world.u, NULL));
}

// The driver has no binary of this operator, which names the moment, and so is still compiling it.
static void exit_while_compiling(void) {
    char source[128];
    start_world();
    snprintf(source, sizeof source, "void fresh(int *z, const int *x) { *z = *x + %ld %% %d; }",
             (long)time(NULL), (int)getpid());
    MUST(GxB_UnaryOp_new(&world.own_unary, (GxB_unary_function)abort, GrB_INT32, GrB_INT32, "fresh", source));
    MUST(gn_schedule_new(&world.schedule));
    MUST(gn_schedule_begin(world.schedule));
    MUST(GrB_apply(world.w, NULL, NULL, world.own_unary, world.u, NULL));
    MUST(gn_schedule_end(world.schedule));
    if (delay == 0) {
        MUST(GrB_apply(world.w, NULL, NULL, world.own_unary, world.u, NULL));
        return;
    }
    MUST(gn_schedule_submit(world.schedule));
    usleep(delay);
}

static void exit_during_schedule(void) {
    start_world();
    submit_work(announce_start);
    usleep(delay);
}

static void exit_during_callback(void) {
    start_world();
    submit_work(block_for_ever);
}

static void exit_behind_an_event(void) {
    cl_context context = NULL;
    start_world();
    MUST(gn_cl_get_context(&context, NULL));
    world.event = clCreateUserEvent(context, NULL);
    MUST(gn_cl_wait_for(1, &world.event));
    MUST(gn_cl_vector_share(&world.buffers, world.u));
}

static GrB_Info leave(void *unused) {
    (void)unused;
    exit(EXIT_SUCCESS);
}

static void exit_from_callback(void) {
    start_world();
    submit_work(leave);
}

static void run_named(const char *name, void (*body)(void)) {
    snprintf(tally->current, sizeof tally->current, "%s, on %s, after %u us", name, device, delay);
    run_apart(body);
}

#define RUN(body) run_named(#body, body)

void check_exit(void) {
    device = "cpu";
    RUN(exit_during_schedule);
    RUN(exit_during_callback);
    RUN(exit_from_callback);
    device = "opencl";
    RUN(exit_after_calls);
    // This one uses up the library's patience.
    if (options.is_full)
        RUN(exit_behind_an_event);
    for (delay = 0; delay < (options.is_full ? 2000000 : 100000);
         delay = delay * (options.is_full ? 2 : 20) + 20000) {
        RUN(exit_during_schedule);
        RUN(exit_while_compiling);
    }
}

// ---- Fork

static void use_in_child(void) {
    for (size_t index = 0; scenario_at(index); index++) {
        const Scenario *scenario = scenario_at(index);
        World copy = world;
        GrB_Info status = GrB_SUCCESS;
        for (const StepFunction *step = scenario->steps; *step && status == GrB_SUCCESS; step++)
            status = (*step)(&copy);
        expect(status == GrB_PANIC &&
                   strstr(scenario->reads_files ? gn_io_last_error() : gn_last_error(), "fork"),
               "%s gives %d: %s", scenario->name, status, gn_last_error());
    }
    expect(gn_matrix_load(&world.made, "gen:kron:14", NULL) == GrB_PANIC, "a graph was generated");
    expect(gn_schedule_wait(world.schedule) == GrB_PANIC && !gn_schedule_get_task(world.schedule, 0),
           "the schedule answers");
    expect(GrB_init(GrB_BLOCKING) == GrB_INVALID_VALUE, "the library has started again");
    world_free(&world);
    MUST(GrB_finalize());
#ifdef __SANITIZE_ADDRESS__
    // What the parent's other threads held would count as leaked.
    _Exit(EXIT_SUCCESS);
#endif
}

// The parent has used OpenMP, and its workers are busy with the objects. It carries on unharmed.
static void fork_while_busy(void) {
    start_world();
    MUST(gn_matrix_load(&world.tiles[0], "gen:kron:14", NULL));
    submit_work(announce_start);
    run_apart(use_in_child);
    alarm(HANG_SECONDS);
    MUST(gn_schedule_wait(world.schedule));
    world_free(&world);
    trial_run((Trial){.scenario = scenario_named("mxv"), .setting = settings, .device = device});
}

void check_fork(void) {
    device = "cpu";
    RUN(fork_while_busy);
    device = "opencl";
    RUN(fork_while_busy);
}
