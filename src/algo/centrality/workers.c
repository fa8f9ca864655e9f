// This shares the sources among the workers, and adds up their sums.
#include "algo/centrality/workers.h"

#include "base/memory.h"
#include "core/task/host.h"

static uint64_t steps_of_search(const Searches *s) {
    return s->out.entries + lesser(s->vertices, s->out.entries);
}

void *worker_array(Scope *scope, uint64_t count, size_t size) {
    return scope_array(scope, padded_for_thread(count, size), size);
}

void workers_hire(Scope *scope, Workers *workers, const Searches *s, uint64_t bytes) {
    enum { SHARE_OF_MEMORY = 4 };
    uint64_t affordable =
        memory_of_machine() / SHARE_OF_MEMORY / (bytes + s->result.entries * sizeof(double) + 1);
    int threads = threads_for(work_of_estimate((double)s->source_count * (double)steps_of_search(s)));
    workers->count = (int)greater(1, lesser(lesser((uint64_t)threads, s->source_count), affordable));
    workers->batch = 1;
    workers->sums[0] = host_write(scope, s->result.values);
    for (int worker = 1; worker < workers->count; worker++)
        workers->sums[worker] = worker_array(scope, s->result.entries, sizeof(double));
}

static void *state_of(WorkerJob job, int worker) {
    return (char *)job.states + (size_t)worker * job.state_size;
}

static void take_batches(const Workers *workers, WorkerJob job, int worker, const uint32_t *sources,
                         uint64_t count) {
    uint64_t batch = workers->batch;
    for (uint64_t k = (uint64_t)worker * batch; k < count; k += (uint64_t)workers->count * batch)
        job.search(state_of(job, worker), sources + k, lesser(batch, count - k), workers->sums[worker]);
}

static void add_up(const Workers *workers, Range cells) {
    for (int worker = 1; worker < workers->count; worker++)
        for (uint64_t k = cells.begin; k < cells.end; k++)
            workers->sums[0][k] += workers->sums[worker][k];
}

Result workers_run(Scope *scope, const Workers *workers, const Searches *s, WorkerJob job) {
    // A round is long enough to even out the workers' shares, and short enough to be interrupted soon.
    enum { ROUND_STEPS = 1 << 26, LEAST_BATCHES = 2 };
    const uint32_t *sources = host_read(scope, s->sources);
    if (scope_failed(scope))
        return (Result){0};
    FOR_EACH_PART(worker, workers->count, {
        job.clear(state_of(job, worker));
        memset(workers->sums[worker], 0, s->result.entries * sizeof(double));
    });
    uint64_t batches = greater(LEAST_BATCHES, ROUND_STEPS / steps_of_search(s));
    uint64_t round = batches * workers->batch * (uint64_t)workers->count;
    for (uint64_t done = 0; done < s->source_count && searches_go_on(scope, s, done); done += round)
        FOR_EACH_PART(
            worker, workers->count,
            take_batches(workers, job, worker, sources + done, lesser(round, s->source_count - done)));
    FOR_EACH_PART(part, workers->count, add_up(workers, range_part(s->result.entries, workers->count, part)));
    return result_of(s->result);
}
