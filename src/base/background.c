#include "base/background.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/threads.h"

// Compilers recurse deeply, and musl gives a thread only 128 KiB.
enum { STACK_BYTES = 16 << 20, TIMEOUT_SECONDS = 5 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static BackgroundJob *waiting, *_Atomic running;
static atomic_bool has_thread, is_stopped;
static unsigned forks; // that are under way, and during which no job may start
static _Thread_local bool is_background;

// ---- The thread

static BackgroundJob *take_worthiest(void) {
    BackgroundJob **best = &waiting;
    for (BackgroundJob **link = &waiting; *link; link = &(*link)->next)
        best = (*link)->worth > (*best)->worth ? link : best;
    BackgroundJob *job = *best;
    *best = job->next;
    return job;
}

// A job cannot be set aside once it has begun, and a task learns of its next need only when the last is met.
// So the thread first lets a loop go round, and counts what is lost in that pause for more than earlier
// losses.
static void await_requests(void) {
    enum { NANOSECONDS = 1000000000, PAUSE = 40000000, DISCOUNT = 16 };
    bool is_urgent = false;
    for (BackgroundJob *job = waiting; job; job = job->next) {
        job->worth /= DISCOUNT;
        is_urgent |= isinf(job->worth) != 0;
    }
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    long later = now.tv_nsec + PAUSE;
    struct timespec deadline = {.tv_sec = now.tv_sec + later / NANOSECONDS, .tv_nsec = later % NANOSECONDS};
    if (waiting && !is_urgent)
        (void)pthread_cond_timedwait(&changed, &lock, &deadline);
}

// Exit handlers run latest first, and a driver registers its own as it works. So ours is registered again
// for each job.
static void *serve(void *unused) {
    (void)unused;
    is_background = true;
    threads_hold((ThreadBudget){.limit = 1, .grain = tuning.grain});
    pthread_mutex_lock(&lock);
    await_requests();
    while (waiting) {
        if (forks > 0) {
            pthread_cond_wait(&changed, &lock);
            continue;
        }
        BackgroundJob *job = take_worthiest();
        running = job;
        pthread_mutex_unlock(&lock);
        (void)atexit(background_stop_for_exit);
        job->run(job);
        pthread_mutex_lock(&lock);
        running = NULL;
        pthread_cond_broadcast(&changed);
        await_requests();
    }
    has_thread = false;
    pthread_mutex_unlock(&lock);
    return NULL;
}

// The program's signals are for its own threads, so this one starts with all of them blocked.
static bool start_thread(void) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    (void)pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, own;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &own);
    pthread_t thread;
    bool has_started = pthread_create(&thread, &attributes, serve, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

// The caller holds the lock. A driver may itself fork or exit within a job, which must not wait for itself.
static void await_running_job(bool may_give_up) {
    struct timespec deadline = {.tv_sec = time(NULL) + TIMEOUT_SECONDS};
    for (int error = 0; running && !is_background && !error;)
        error = may_give_up ? pthread_cond_timedwait(&changed, &lock, &deadline)
                            : pthread_cond_wait(&changed, &lock);
}

// ---- Fork

static void before_fork(void) {
    pthread_mutex_lock(&lock);
    forks++;
    await_running_job(true);
}

static void after_fork_in_parent(void) {
    forks--;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

static void after_fork_in_child(void) {
    waiting = NULL;
    running = NULL;
    has_thread = false;
    is_stopped = true;
    pthread_mutex_unlock(&lock);
}

static void watch_for_forks(void) {
    if (pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child) != 0)
        is_stopped = true;
}

// ---- Jobs

static void enlist(BackgroundJob *job) {
    for (const BackgroundJob *other = waiting; other; other = other->next)
        if (other == job)
            return;
    job->next = waiting;
    waiting = job;
}

bool background_ask(BackgroundJob *job, double seconds) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    pthread_mutex_lock(&lock);
    if (!is_stopped && !has_thread)
        has_thread = start_thread();
    bool will_run = !is_stopped && has_thread;
    job->worth += seconds;
    if (will_run && job != running)
        enlist(job);
    pthread_mutex_unlock(&lock);
    return will_run;
}

bool background_is_busy(void) {
    return has_thread;
}

bool background_is_in_a_job(void) {
    return running != NULL;
}

bool background_is_this_thread(void) {
    return is_background;
}

bool background_should_quit(void) {
    return is_background && is_stopped;
}

static void stop(bool may_give_up) {
    pthread_mutex_lock(&lock);
    bool is_first = !is_stopped;
    is_stopped = true;
    waiting = NULL;
    pthread_cond_broadcast(&changed);
    if (is_first)
        await_running_job(may_give_up);
    pthread_mutex_unlock(&lock);
}

void background_stop(void) {
    stop(false);
}

void background_stop_for_exit(void) {
    stop(true);
}

void background_resume(void) {
    is_stopped = false;
}
