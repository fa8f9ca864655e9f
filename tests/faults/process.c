// Leaving without GrB_finalize while there is work in flight, and calls in a forked child.
#include <semaphore.h>
#include <time.h>
#include <unistd.h>

#include "formats/matrix.h"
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

static Album before_fork;
static sem_t may_go_on;

static GrB_Info pause_for_fork(void *unused) {
    announce_start(unused);
    while (sem_wait(&may_go_on) != 0)
        continue;
    return GrB_SUCCESS;
}

// Stands for a reader that is deep inside the library when the fork comes.
static void *hold_locks(void *unused) {
    Matrix *A = (Matrix *)world.A;
    pthread_mutex_lock(&A->lock);
    pthread_mutex_lock(&A->storage.values->lock);
    pause_for_fork(unused);
    pthread_mutex_unlock(&A->storage.values->lock);
    pthread_mutex_unlock(&A->lock);
    return NULL;
}

static void expect_lost(GrB_Info status, const char *what) {
    expect(status == GrB_INVALID_OBJECT && strstr(gn_last_error(), "fork"), "%s gives %d: %s", what, status,
           gn_last_error());
}

// The schedule was writing w, and on OpenCL only the device had the values of C.
static void check_inherited_objects(bool had_device) {
    Album album = world_album(&world);
    for (size_t k = 0; k < OBJECTS; k++) {
        bool is_lost = strcmp(world_name(k), "w") == 0 || (had_device && strcmp(world_name(k), "C") == 0);
        expect(is_lost ? album.objects[k].status == GrB_INVALID_OBJECT
                       : pictures_agree(album.objects[k], before_fork.objects[k]),
               "reading %s gives %d, or other entries", world_name(k), album.objects[k].status);
    }
    if (had_device)
        expect_lost(GrB_reduce(&world.answer, NULL, world.sum, world.C, NULL), "a matrix on the device");
    expect_lost(GrB_wait(world.w, GrB_COMPLETE), "a schedule's output");
    expect_lost(gn_schedule_wait(world.schedule), "the parent's schedule");
    expect(!gn_schedule_get_task(world.schedule, 0), "the parent's schedule has a task");
}

static void run_every_scenario(void) {
    for (size_t index = 0; scenario_at(index); index++) {
        const Scenario *scenario = scenario_at(index);
        if (scenario->needs_device || scenario->is_long)
            continue;
        World own = world_new(scenario->setting ? scenario->setting : settings, "auto");
        for (const StepFunction *step = scenario->steps; *step; step++)
            expect((*step)(&own) >= GrB_SUCCESS, "%s fails: %s", scenario->name, gn_last_error());
        world_free(&own);
    }
}

static void use_in_child(void) {
    bool had_device = strcmp(device, "opencl") == 0;
    long references = driver_references;
    inject_arm(FAULT_SHORTAGE, 0);
    GxB_atfork_child();
    world.device = "auto";
    check_inherited_objects(had_device);
    expect(gn_device_select("opencl") == GrB_INVALID_VALUE && strstr(gn_last_error(), "fork") &&
               gn_device_count() == 0 && !gn_device_in_use(),
           "the child has a device");
    MUST(GrB_mxv(world.w, NULL, NULL, world.semiring, world.A, world.u, NULL));
    MUST(GrB_Vector_setElement(world.v, 1, 0));
    MUST(gn_matrix_load(&world.made, "gen:kron:14", NULL));
    run_every_scenario();
    world_free(&world);
    MUST(GrB_finalize());
    expect(!inject_disarm() && driver_references == references, "the child has called the driver");
#ifdef __SANITIZE_ADDRESS__
    // What the parent's other threads held would count as leaked.
    _Exit(EXIT_SUCCESS);
#endif
}

// The parent has used OpenMP, and its other threads are busy with the objects. It carries on unharmed.
static void fork_while_busy(void) {
    pthread_t reader;
    start_world();
    sem_init(&may_go_on, 0, 0);
    MUST(gn_matrix_load(&world.tiles[0], "gen:kron:14", NULL));
    MUST(GrB_free(&world.tiles[0]));
    MUST(GrB_mxv(world.v, NULL, NULL, world.semiring, world.A, world.u, NULL));
    before_fork = world_album(&world);
    if (strcmp(device, "opencl") == 0)
        MUST(GrB_apply(world.C, NULL, NULL, GrB_AINV_INT32, world.A, NULL));
    MUST(GrB_wait(world.C, GrB_MATERIALIZE));
    submit_work(pause_for_fork);
    pthread_create(&reader, NULL, hold_locks, NULL);
    while (sem_wait(&has_begun) != 0)
        continue;
    GxB_atfork_prepare();
    run_apart(use_in_child);
    GxB_atfork_parent();
    alarm(HANG_SECONDS);
    sem_post(&may_go_on);
    sem_post(&may_go_on);
    pthread_join(reader, NULL);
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
