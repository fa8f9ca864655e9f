#include "core/dispatch/choice.h"

#include "core/dispatch/auto_device.h"
#include "core/dispatch/device_support.h"
#include "core/dispatch/home.h"
#include "core/dispatch/placement.h"
#include "opencl/prices.h"

// No estimate is a NaN, so this does without the call that fmax takes.
static double larger(double x, double y) {
    return x > y ? x : y;
}

RegretOwner largest_operand(const Request *request) {
    const Storage *largest = NULL;
    uint64_t most_bytes = 0;
    for (size_t k = 0; k < request_operand_count(request); k++) {
        const Storage *operand = request_operand(request, k);
        if (!operand->owner || k == OPERAND_MASK || k == OPERAND_DESTINATION)
            continue;
        uint64_t bytes = storage_bytes(operand);
        largest = !largest || bytes > most_bytes ? operand : largest;
        most_bytes = greater(most_bytes, bytes);
    }
    return largest ? (RegretOwner){largest->owner, largest->columns ? largest->columns : largest->values}
                   : (RegretOwner){0};
}

static double regret_of(RegretOwner regret_owner) {
    return larger(regret_owner.object ? regret_owner.object->regret : 0,
                  regret_owner.buffer ? regret_owner.buffer->regret : 0);
}

static bool accepts(const Implementation *entry, const Request *request) {
    return entry->operation == request->operation && (!entry->accepts || entry->accepts(request));
}

static const Implementation *first_on_shortlist(const Request *request, Backend backend) {
    for (const Implementation *const *entry = request->shortlist; entry && *entry; entry++)
        if ((*entry)->backend == backend && accepts(*entry, request))
            return *entry;
    return NULL;
}

static bool must_stream(const Request *request) {
    const Catalog *catalog = registry_catalog();
    Range entries = registry_entries_of(request->operation);
    for (size_t index = entries.begin; opencl_device() && index < entries.end; index++)
        if (catalog->implementations[index]->streams && accepts(catalog->implementations[index], request))
            return true;
    return false;
}

static void consider(Choice *choice, const Request *request, size_t index) {
    const Implementation *entry = registry_catalog()->implementations[index];
    Seconds seconds = cost_in_seconds(request, entry);
    double score = seconds.run + larger(seconds.setup - choice->regret, 0);
    if (seconds.run < choice->fastest_run)
        choice->fastest_run = seconds.run;
    bool is_best = !choice->best.entry || score < choice->best.score;
    if (is_best && choice->best.entry)
        choice->second = choice->best;
    if (is_best || !choice->second.entry || score < choice->second.score)
        *(is_best ? &choice->best : &choice->second) =
            (Candidate){entry, index, {seconds.run, seconds.setup, seconds.a, seconds.fetching}, score, NULL};
}

// These are the terms of one choice. If `only` is given, no other entry is eligible.
typedef struct {
    const Request *request;
    double regret;
    Exclusions excluded;
    const Implementation *only;
} Contest;

// Returns the reason why the device cannot take the request, or NULL.
static const char *why_not_on_device(const Contest *contest) {
    return contest->excluded.device ? contest->excluded.device : why_device_cannot_run(contest->request);
}

// Scores the entries of one backend.
static void rank(Choice *choice, const Contest *contest, Backend backend, const char *reason) {
    const Request *request = contest->request;
    *choice = (Choice){.regret = contest->regret, .fastest_run = INFINITY, .reason = reason};
    const Implementation *only = contest->only ? contest->only : first_on_shortlist(request, backend);
    bool streams = !only && backend == BACKEND_OPENCL && must_stream(request);
    uint64_t excluded = backend == BACKEND_OPENCL ? contest->excluded.entries : 0;
    Range entries = registry_entries_of(request->operation);
    for (size_t index = entries.begin; index < entries.end; index++) {
        const Implementation *entry = registry_catalog()->implementations[index];
        bool is_eligible = entry->backend == backend && (!only || entry == only) &&
                           (!streams || entry->streams) && !(excluded & exclusion_bit(index));
        if (is_eligible && accepts(entry, request))
            consider(choice, request, index);
    }
}

static void correct(Choice *choice) {
    Candidate *best = &choice->best;
    best->correction = correction_for(best->index, best->seconds.run);
    double factor = correction_factor(best->correction);
    best->score += (factor - 1) * best->seconds.run;
    best->seconds.run *= factor;
    best->seconds.fetching *= factor;
    choice->fastest_run *= factor;
}

static bool is_small_on_device(double seconds) {
    enum { MOST_TASK_PRICES = 4 };
    return seconds < MOST_TASK_PRICES * prices_of_device()->task;
}

static Stay stay_of(const Candidate *candidate) {
    double work = candidate->seconds.run - candidate->seconds.fetching;
    return (Stay){work, candidate->score - work};
}

// This is by how much the device's work was less in the latest small task that was weighed. It stands for
// those that are not.
static _Atomic double latest_lead;

// Returns by how much the device leads once the home has had its say.
static double lead_with_home(const Candidate *cpu, const Candidate *device) {
    Stay on_host = stay_of(cpu), on_device = stay_of(device);
    double lead =
        cpu->score + home_bias(BACKEND_CPU, on_host) - device->score - home_bias(BACKEND_OPENCL, on_device);
    if (is_small_on_device(on_device.work))
        atomic_store_explicit(&latest_lead, larger(on_host.work - on_device.work, 0), memory_order_relaxed);
    home_note(lead > 0 ? BACKEND_OPENCL : BACKEND_CPU, on_host, on_device);
    return lead;
}

// A task waits for the device to open only if it gains more than that by itself.
static Choice weigh(Choice cpu, Choice device) {
    if (tuning.learns) {
        correct(&cpu);
        correct(&device);
    }
    double lead = cpu.best.score - device.best.score, delay = 0;
    if (lead > 0)
        auto_device_note_loss(lead);
    if (device_if_open())
        lead = lead_with_home(&cpu.best, &device.best);
    if (lead > 0)
        delay = auto_device_delay();
    Choice winner = lead > delay ? device : cpu, loser = lead > delay ? cpu : device;
    if (loser.best.correction && loser.best.seconds.run > winner.best.seconds.run)
        correction_note_defeat(loser.best.correction, winner.best.seconds.run / loser.best.seconds.run);
    winner.second = loser.best;
    winner.fastest_run = fmin(cpu.fastest_run, device.fastest_run);
    winner.lead = fmax(lead - delay, 0);
    winner.reason = lead > 0 && lead <= delay ? "the device is not open yet" : winner.reason;
    return winner;
}

// Most tasks are small, and the device's entries are not even asked about those. An open device is asked
// sooner, since the CPU's estimates for small tasks may need correcting too.
static bool is_surely_for_cpu(const Candidate *cpu) {
    enum { DOUBT = 4 };
    double least_on_device = prices_of_device()->task;
    if (!device_if_open())
        return cpu->score < least_on_device;
    bool is_sure = DOUBT * cpu->score < least_on_device;
    if (is_sure)
        home_note(BACKEND_CPU, (Stay){.work = cpu->score}, (Stay){.work = least_on_device});
    return is_sure;
}

static bool needs_no_fetch_by_host(const Request *request) {
    for (size_t k = OPERAND_A; k < OPERAND_MORE; k++)
        if (storage_exists(&request->operands[k]) && storage_bytes_missing(&request->operands[k], false) > 0)
            return false;
    return true;
}

// Weighing a task costs a good part of a launch. That is spared a small one whose operands the device has and
// the host lacks. Its lead is nominal, so it never waits for a compiler.
static bool stays_on_device(Choice *choice, const Contest *contest) {
    if (contest->excluded.entries || !home_trusts_device() || needs_no_fetch_by_host(contest->request) ||
        why_not_on_device(contest))
        return false;
    rank(choice, contest, BACKEND_OPENCL, "small tasks are at home there");
    choice->lead = prices_of_device()->task;
    const Seconds *seconds = &choice->best.seconds;
    bool stays = choice->best.entry && seconds->setup == 0 && is_small_on_device(seconds->run);
    if (stays)
        auto_device_note_loss(latest_lead);
    return stays;
}

static void rank_both(Choice *choice, const Contest *contest) {
    if (stays_on_device(choice, contest))
        return;
    rank(choice, contest, BACKEND_CPU, contest->excluded.entries ? "a kernel is not ready" : "least cost");
    if (choice->best.entry && is_surely_for_cpu(&choice->best))
        return;
    const char *obstacle = why_not_on_device(contest);
    if (obstacle) {
        choice->reason = obstacle;
        return;
    }
    auto_device_note_operand(storage_bytes(&contest->request->a));
    Choice device;
    rank(&device, contest, BACKEND_OPENCL, choice->reason);
    if (device.best.entry)
        *choice = choice->best.entry ? weigh(*choice, device) : device;
}

static void rank_device_first(Choice *choice, const Contest *contest, const char *reason) {
    const char *obstacle = why_not_on_device(contest);
    if (!obstacle)
        rank(choice, contest, BACKEND_OPENCL, reason);
    if (obstacle || !choice->best.entry)
        rank(choice, contest, BACKEND_CPU, obstacle ? obstacle : "no OpenCL implementation accepts it");
}

static void rank_unpinned(Choice *choice, const Contest *contest, const Scope *parent) {
    bool inherits = parent && parent->backend != BACKEND_UNDECIDED;
    Backend backend = inherits ? parent->backend : placement_forced();
    const char *reason = inherits ? "with its parent" : "device chosen";
    if (backend == BACKEND_CPU)
        rank(choice, contest, BACKEND_CPU, reason);
    else if (backend == BACKEND_OPENCL)
        rank_device_first(choice, contest, reason);
    else if (contest->request->device_need == PREFERS_DEVICE)
        rank_device_first(choice, contest, "its output was on the device");
    else if (auto_device_is_possible())
        rank_both(choice, contest);
    else
        rank(choice, contest, BACKEND_CPU, "no GPU");
}

void choose(Choice *choice, const Scope *scope, const Request *request, RegretOwner regret_owner,
            Exclusions excluded) {
    Contest contest = {request, regret_of(regret_owner), excluded, NULL};
    const Implementation *pinned = registry_pinned(request->operation);
    if (request->device_need == NEEDS_DEVICE) {
        rank(choice, &contest, BACKEND_OPENCL, "its output is the caller's buffer");
    } else if (pinned && accepts(pinned, request) &&
               (pinned->backend == BACKEND_CPU || !why_not_on_device(&contest))) {
        contest.only = pinned;
        rank(choice, &contest, pinned->backend, "pinned");
    } else {
        rank_unpinned(choice, &contest, scope->parent);
    }
}

// Threads may lose each other's updates, which only delays a move.
void add_regret(RegretOwner regret_owner, const Choice *choice) {
    double after = larger(choice->regret - choice->best.seconds.setup, 0) + choice->best.seconds.run -
                   choice->fastest_run;
    if (regret_owner.object)
        atomic_store_explicit(&regret_owner.object->regret, after, memory_order_relaxed);
    if (regret_owner.buffer)
        atomic_store_explicit(&regret_owner.buffer->regret, after, memory_order_relaxed);
}
