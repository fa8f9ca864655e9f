// Worker threads take nodes whose predecessors have finished. A node counts as finished once its commands are
// enqueued, since the blocks' tickets keep the order on the device. A node may have to wait on the host, for
// a count or a download, so each running node has a thread to itself and holds up no other.
//
// A thread that waits for a schedule runs its tasks too. Waking a worker takes longer than a short schedule
// does, so while waiters are doing the work one worker *naps* instead: nobody wakes it, and it looks for
// nodes at short intervals.
#include "core/schedule/workers.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "base/background.h"
#include "base/threads.h"
#include "base/trace.h"
#include "core/schedule/order.h"
#include "core/task/operand.h"
#include "opencl/profile.h"

enum { WORKER_LIMIT = 64, NAP_MICROSECONDS = 100 };

// Only one upload runs at a time, so that the first chain of nodes has its inputs, and can compute, while the
// others get theirs.
static const unsigned running_limit[NODE_KINDS] = {1, COMPUTE_QUEUE_COUNT, COMPUTE_QUEUE_COUNT};

// The variables below are written only under schedules_lock.
static atomic_size_t running_count;
// The active schedules have been granted all their accesses and have nodes left, oldest first. One that has
// no node ready has a node running.
static Schedule *active, **after_active = &active;
static pthread_t workers[WORKER_LIMIT];
static unsigned worker_count, busy_count;
static pthread_cond_t work_to_do = PTHREAD_COND_INITIALIZER;
static bool is_closing, is_napping;
static bool waiter_has_worked; // since the last nap began

static _Thread_local bool is_worker;
static _Thread_local Event gate_of_thread;

bool schedule_is_running_here(void) {
    return is_worker;
}

void schedule_set_gate(Event gate) {
    gate_of_thread = gate;
}

Event schedule_gate(void) {
    return gate_of_thread;
}

// ---- One node, without the lock

static bool is_callback(const Node *node) {
    return !node->task && !node->is_edit;
}

static GrB_Info perform(const Node *node) {
    if (!is_callback(node) && node_resizes(node) != node->resizes)
        return FAIL(GrB_DIMENSION_MISMATCH, "an operand has been resized since the call was recorded");
    // A callback may use the memory itself, and a download must not hold its queue while it waits.
    bool waits = node->kind == NODE_DOWNLOAD || is_callback(node);
    for (const gn_task_use *use = node->uses; waits && use < node->uses + node->use_count; use++)
        if (object_in(use))
            TRY(operand_wait(object_in(use), use->flags & GN_USE_WRITES));
    if (!node->task) {
        status_describe("the callback failed");
        Account outer = profile_charge((Account){"callback", NULL, true});
        GrB_Info status = node->function(node->data);
        profile_charge(outer);
        return status < GrB_SUCCESS ? status : GrB_SUCCESS;
    }
    // Binding overwrites the further inputs, whose names the schedule needs for its next run.
    Task task;
    scope_open(&task.scope);
    task.request = node->task->request;
    task.request.more = scope_copy(&task.scope, task.request.more, task.request.more_count, sizeof(Storage));
    return task_submit(&task);
}

static GrB_Info run_node(const Schedule *schedule, const Node *node, int threads, Event *end) {
    // A callback's own parallel regions get its share of the threads too.
    if (is_callback(node))
        omp_set_num_threads(threads);
    ThreadBudget outer = threads_hold((ThreadBudget){threads, schedule->threads.grain});
    queue_use(node->queue);
    profile_name_task(node->name ? node->name : node->call);
    bool is_sound = !opencl_has_failed();
    GrB_Info status = is_sound && schedule->gate.ticket ? event_wait(schedule->gate) : GrB_SUCCESS;
    if (status == GrB_SUCCESS)
        status = perform(node);
    threads_hold(outer);
    profile_name_task(NULL);
    // A callback may have chosen another queue.
    if (queue_current() != node->queue)
        queue_use(node->queue);
    bool has_device = is_sound && opencl_device();
    // Without a mark, a wait for the end only takes longer.
    if (has_device && status == GrB_SUCCESS)
        (void)queue_mark(end);
    else if (has_device)
        *end = queue_end();
    return status;
}

// ---- Bookkeeping, under the lock

static void make_ready(Schedule *schedule, Node *node) {
    ReadyList *list = &schedule->ready[node->kind];
    node->next_ready = NULL;
    *(list->first ? &list->last->next_ready : &list->first) = node;
    list->last = node;
}

static void activate(Schedule *schedule) {
    schedule->next_active = NULL;
    *after_active = schedule;
    after_active = &schedule->next_active;
}

static void deactivate(Schedule *schedule) {
    Schedule **link = &active;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a schedule whose node has run is in the list.
    while (*link != schedule)
        link = &(*link)->next_active;
    *link = schedule->next_active;
    after_active = *link ? after_active : link;
}

static void finish_accesses(Schedule *schedule) {
    for (const ObjectAccess *access = schedule->accesses;
         access < schedule->accesses + schedule->access_count; access++) {
        access_finish(access);
        for (ObjectAccess *granted = access_next_granted(access->object); granted;
             granted = access_next_granted(access->object))
            if (--granted->schedule->awaited_accesses == 0)
                activate(granted->schedule);
    }
}

// Both return a list whose first node may start now, or NULL.
static ReadyList *find_work_in(Schedule *schedule) {
    for (size_t kind = 0; kind < NODE_KINDS; kind++)
        if (schedule->ready[kind].first && schedule->ready[kind].running < running_limit[kind])
            return &schedule->ready[kind];
    return NULL;
}

static ReadyList *find_work(Schedule **owner) {
    for (*owner = active; *owner; *owner = (*owner)->next_active) {
        ReadyList *list = find_work_in(*owner);
        if (list)
            return list;
    }
    return NULL;
}

static void *work(void *unused);

// Wakes an idle worker or starts another. If neither is possible, the work waits for a busy one.
static void wake_worker(void) {
    if (is_napping)
        return;
    if (busy_count < worker_count)
        pthread_cond_signal(&work_to_do);
    else if (worker_count < WORKER_LIMIT && pthread_create(&workers[worker_count], NULL, work, NULL) == 0)
        worker_count++;
}

static void offer_work(void) {
    Schedule *owner = NULL;
    if (find_work(&owner))
        wake_worker();
}

static void note_failure(Schedule *schedule, size_t index, GrB_Info status) {
    if (status >= GrB_SUCCESS || (schedule->status != GrB_SUCCESS && schedule->failed_node <= index))
        return;
    schedule->status = status;
    schedule->failed_node = index;
    (void)snprintf(schedule->message, MESSAGE_SIZE, "%s", gn_last_error());
}

static void finish_node(Schedule *schedule, Node *node) {
    note_failure(schedule, (size_t)(node - schedule->nodes), node->status);
    for (size_t k = node->first_edge; k < node->first_edge + node->edge_count; k++) {
        Node *successor = &schedule->nodes[schedule->edges[k].to];
        successor->is_stopped |= schedule->edges[k].carries_data && node->status != GrB_SUCCESS;
        if (--successor->waiting_for == 0)
            make_ready(schedule, successor);
    }
}

// Releases the objects, since everything is enqueued, and ends the run once the device has caught up.
static void finish_schedule(Schedule *schedule) {
    deactivate(schedule);
    finish_accesses(schedule);
    pthread_cond_broadcast(&schedules_progress);
    offer_work();
    pthread_mutex_unlock(&schedules_lock);
    for (unsigned queue = 0; queue < QUEUE_LIMIT; queue++)
        if (schedule->tickets[queue])
            note_failure(schedule, schedule->count, event_wait((Event){queue, schedule->tickets[queue]}));
    pthread_mutex_lock(&schedules_lock);
    running_count--;
    schedule->is_running = false;
    pthread_cond_broadcast(&schedules_progress);
}

// Tasks that compute share the submitter's threads. A transfer's copies are bound by memory, and take half.
static int threads_of(const Schedule *schedule, const Node *node) {
    unsigned sharers = schedule->count == 1         ? 1
                       : node->kind == NODE_COMPUTE ? schedule->ready[NODE_COMPUTE].running
                                                    : 2;
    return (int)divide_up((uint64_t)schedule->threads.limit, sharers);
}

static void run_first_of(Schedule *schedule, ReadyList *list) {
    Node *node = list->first;
    list->first = node->next_ready;
    list->running++;
    offer_work();
    if (!node->is_stopped) {
        int threads = threads_of(schedule, node);
        Event end = {0};
        pthread_mutex_unlock(&schedules_lock);
        GrB_Info status = run_node(schedule, node, threads, &end);
        pthread_mutex_lock(&schedules_lock);
        node->status = status;
        schedule->tickets[end.queue] = greater(schedule->tickets[end.queue], end.ticket);
    }
    list->running--;
    finish_node(schedule, node);
    if (--schedule->unfinished == 0)
        finish_schedule(schedule);
}

static void nap(void) {
    waiter_has_worked = false;
    is_napping = true;
    pthread_mutex_unlock(&schedules_lock);
    (void)usleep(NAP_MICROSECONDS);
    pthread_mutex_lock(&schedules_lock);
    is_napping = false;
}

static void *work(void *unused) {
    is_worker = true;
    pthread_mutex_lock(&schedules_lock);
    while (!is_closing) {
        Schedule *schedule = NULL;
        ReadyList *list = find_work(&schedule);
        if (list) {
            busy_count++;
            run_first_of(schedule, list);
            busy_count--;
        } else if (waiter_has_worked && !is_napping) {
            nap();
        } else {
            pthread_cond_wait(&work_to_do, &schedules_lock);
        }
    }
    pthread_mutex_unlock(&schedules_lock);
    return unused;
}

// ---- Submitting and waiting

static void begin_run(Schedule *schedule) {
    schedule->is_running = true;
    running_count++;
    schedule->unfinished = schedule->count;
    schedule->threads = threads_budget();
    schedule->gate = gate_of_thread;
    memset(schedule->tickets, 0, sizeof schedule->tickets);
    for (size_t k = 0; k < schedule->access_count; k++)
        schedule->awaited_accesses += !access_request(&schedule->accesses[k]);
    for (Node *node = schedule->nodes; node < schedule->nodes + schedule->count; node++) {
        node->waiting_for = node->predecessor_count;
        node->is_stopped = false;
        node->status = GrB_NO_VALUE;
        if (node->waiting_for == 0)
            make_ready(schedule, node);
    }
    if (schedule->awaited_accesses == 0)
        activate(schedule);
}

GrB_Info schedule_start(Schedule *schedule) {
    schedule->status = GrB_SUCCESS;
    if (schedule->count == 0)
        return GrB_SUCCESS;
    TRY(schedule_order(schedule));
    pthread_mutex_lock(&schedules_lock);
    wake_worker();
    bool has_workers = worker_count > 0;
    if (has_workers)
        begin_run(schedule);
    pthread_mutex_unlock(&schedules_lock);
    return has_workers ? GrB_SUCCESS : FAIL(GrB_OUT_OF_MEMORY, "no thread could be started");
}

// Runs a node as a worker would, unless the next is a callback, which is promised a thread of the library's.
static bool work_as_waiter(Schedule *schedule) {
    ReadyList *list = schedule->awaited_accesses == 0 ? find_work_in(schedule) : NULL;
    if (!list || is_callback(list->first) || schedule_being_recorded() || queue_current() != QUEUE_DEFAULT)
        return false;
    waiter_has_worked = is_worker = true;
    run_first_of(schedule, list);
    is_worker = false;
    queue_use(QUEUE_DEFAULT);
    return true;
}

bool schedule_is_over(Schedule *schedule, bool waits) {
    pthread_mutex_lock(&schedules_lock);
    while (waits && schedule->is_running)
        if (!work_as_waiter(schedule)) {
            waiter_has_worked = false;
            offer_work();
            pthread_cond_wait(&schedules_progress, &schedules_lock);
        }
    bool is_over = !schedule->is_running;
    pthread_mutex_unlock(&schedules_lock);
    return is_over;
}

GrB_Info schedule_outcome(const Schedule *schedule) {
    if (schedule->status == GrB_SUCCESS)
        return GrB_SUCCESS;
    if (schedule->failed_node == schedule->count)
        return FAIL(schedule->status, "the device failed: %s", schedule->message);
    const Node *node = &schedule->nodes[schedule->failed_node];
    if (!node->call)
        return FAIL(schedule->status, "%s", schedule->message);
    size_t stopped = 0;
    for (size_t k = 0; k < schedule->count; k++)
        stopped += schedule->nodes[k].is_stopped;
    return FAIL(schedule->status, "task %zu, \"%.200s\", failed and %zu did not run: %s",
                schedule->failed_node, node->name ? node->name : node->call, stopped, schedule->message);
}

void schedules_close(void) {
    pthread_mutex_lock(&schedules_lock);
    while (running_count > 0)
        pthread_cond_wait(&schedules_progress, &schedules_lock);
    is_closing = true;
    pthread_cond_broadcast(&work_to_do);
    pthread_mutex_unlock(&schedules_lock);
    while (worker_count > 0)
        pthread_join(workers[--worker_count], NULL);
    is_closing = false;
}

void schedules_recover_from_fork(void) {
    schedule_disown_all();
    pthread_cond_init(&work_to_do, NULL);
    pthread_cond_init(&schedules_progress, NULL);
    running_count = worker_count = busy_count = 0;
    active = NULL;
    after_active = &active;
    is_closing = is_napping = is_worker = false;
    gate_of_thread = (Event){0};
}

// ---- Waiting at exit

enum { EXIT_WAIT_SECONDS = 5, POLL_MICROSECONDS = 1000 };

static pid_t owner;

// A GPU's queues need no wait, since what it is running ends with the process.
static bool is_busy(void) {
    const DeviceDescription *device = opencl_device();
    return device && (running_count > 0 || (!device->info.is_gpu && queues_may_be_busy()));
}

static void wait_for_work(void *unused) {
    (void)unused;
    background_stop_for_exit();
    double deadline = clock_seconds() + EXIT_WAIT_SECONDS;
    while (getpid() == owner && is_busy() && clock_seconds() < deadline)
        (void)usleep(POLL_MICROSECONDS);
}

// A handler of atexit would be too late: a compiler registers destructors as it works, and the latest run
// first. But the main thread's own destructors, which glibc keeps for C++, come before them all.
int at_thread_exit(void (*destroy)(void *), void *data, void *in_library) __asm__("__cxa_thread_atexit_impl")
    __attribute__((weak));

void exit_hook_install(void) {
    owner = getpid();
    if (at_thread_exit && syscall(SYS_gettid) == owner)
        (void)at_thread_exit(wait_for_work, NULL, &owner);
}
