#include "core/dispatch/dispatch.h"

#include "base/background.h"
#include "base/trace.h"
#include "core/dispatch/auto_device.h"
#include "core/dispatch/choice.h"
#include "core/dispatch/device_support.h"

#include "core/task/operand.h"
#include "opencl/pool.h"
#include "opencl/program.h"

enum { PHRASE_SIZE = 160 };

static const char *describe(char phrase[PHRASE_SIZE], const char *lead, const Storage *operand) {
    phrase[0] = '\0';
    if (storage_exists(operand) && operand->row_count > 0)
        (void)snprintf(phrase, PHRASE_SIZE, "%s%" PRIu64 " x %" PRIu64 " %s %s with %s%" PRIu64, lead,
                       operand->row_count, operand->column_count,
                       storage_is_packed(operand)   ? "packed"
                       : storage_has_cells(operand) ? "dense"
                                                    : "sparse",
                       operand->type->name, operand->uncounted ? "at most " : "", operand->entries);
    return phrase;
}

static void trace_choice(const Request *request, const Choice *choice) {
    char a[PHRASE_SIZE], b[PHRASE_SIZE], mask[PHRASE_SIZE], rival[PHRASE_SIZE] = "";
    if (choice->second.entry)
        (void)snprintf(rival, sizeof rival, ", against %.3g + %.3g for %s", 1e3 * choice->second.seconds.run,
                       1e3 * choice->second.seconds.setup, choice->second.entry->name);
    trace_line("%s [%s%s%s] %s%s: %.3g ms + %.3g to set up%s", choice->best.entry->name,
               describe(a, "", &request->a), describe(b, ", ", &request->b),
               describe(mask, ", mask ", &request->mask.storage), choice->reason,
               request->measured_work ? ", now that its work is measured" : "",
               1e3 * choice->best.seconds.run, 1e3 * choice->best.seconds.setup, rival);
}

// Tells whether the operand is a band of a larger buffer that is on the other side of the bus. A copy then
// transfers only its cells. A buffer that views share is transferred whole, once for them all.
static bool needs_band_transfer(const Scope *scope, const Storage *operand) {
    const Buffer *values = operand->values;
    return operand->format == FORMAT_STRIDED && operand->owner && !operand->iso && !operand->present &&
           !values->is_fixed && values->owners <= 1 && storage_cells(operand) != values->count &&
           !(scope_on_device(scope) ? values->on_device : values->on_host);
}

static Storage transfer_band(Scope *scope, const Storage *operand) {
    Storage transferred = operand_duplicate(scope, operand);
    operand_keep(scope, operand, &transferred);
    return transferred;
}

INLINE bool must_prepare(const Scope *scope, const Request *request, const Implementation *entry, size_t k) {
    const Storage *operand = &request->operands[k];
    if (k == OPERAND_MASK)
        return operand->expression && !entry->takes_scatter;
    return operand->expression ? !entry->evaluates
                               : needs_band_transfer(scope, operand) && !operation_of(request)->moves_bands;
}

// The entry gets operands that it can read: an expression is stored, and a triangle is transferred to its
// side.
static Result run_entry(Scope *scope, const Request *request, const Implementation *entry) {
    if (!must_prepare(scope, request, entry, OPERAND_A) && !must_prepare(scope, request, entry, OPERAND_B) &&
        !must_prepare(scope, request, entry, OPERAND_MASK))
        return entry->run(scope, request);
    Request prepared = *request;
    for (size_t k = OPERAND_A; k <= OPERAND_MASK; k++) {
        Storage *operand = &prepared.operands[k];
        if (must_prepare(scope, request, entry, k))
            *operand =
                operand->expression ? operand_snapshot(scope, operand->owner) : transfer_band(scope, operand);
    }
    return scope_failed(scope) ? (Result){0} : entry->run(scope, &prepared);
}

// An attempt that is abandoned for want of a kernel may have done real work first. So while the compiler is
// busy, that entry rests for many times as long as the attempt took.
static _Atomic double resting_until[IMPLEMENTATION_LIMIT];

// A device that "auto" has preferred to the CPU gets only as much patience with a compiler as its lead is
// worth. Only the first choice orders what it lacks, and the others are taken if they happen to be ready.
static Result run_if_ready(Scope *scope, const Request *request, const Choice *choice, bool is_first_choice) {
    enum { REST_PER_WASTE = 20 };
    double start = clock_seconds();
    if (background_is_in_a_job() && start < resting_until[choice->best.index]) {
        scope->status = KERNEL_IS_NOT_READY;
        return (Result){0};
    }
    scope->patience = &(Patience){.seconds = choice->lead, .orders = is_first_choice};
    Result result = run_entry(scope, request, choice->best.entry);
    scope->patience = NULL;
    if (scope->status == KERNEL_IS_NOT_READY)
        resting_until[choice->best.index] = start + REST_PER_WASTE * (clock_seconds() - start);
    return result;
}

static Result run_choice(Scope *scope, const Request *request, const Choice *choice, Exclusions excluded) {
    scope->measured_work = request->measured_work;
    Timing timing = {0};
    if (choice->best.correction)
        timing = timing_start(choice->best.correction, scope->backend, choice->best.seconds);
    Account outer = profile_charge(registry_account(choice->best.index));
    Result result = choice->lead > 0 && tuning.works_ahead && !scope->updated_in_place
                        ? run_if_ready(scope, request, choice, !excluded.entries)
                        : run_entry(scope, request, choice->best.entry);
    profile_charge(outer);
    if (timing.correction && scope->measured_work == request->measured_work)
        timing_finish(scope, &timing);
    return result;
}

// If the run has failed on the device and another entry can take over, this clears the failure and adds its
// cause to the exclusions. The request is constant, so another attempt needs nothing more.
static bool recover(Scope *scope, const Request *request, const Choice *choice, Exclusions *excluded) {
    const char *unsupported = scope_on_device(scope) ? why_device_run_failed(scope, request) : NULL;
    if (scope->status == KERNEL_IS_NOT_READY && choice->lead > 0)
        excluded->entries |= exclusion_bit(choice->best.index);
    else if (unsupported)
        excluded->device = unsupported;
    else
        return false;
    // A driver that allocates late refuses a launch, and not a buffer.
    if (scope->status == GrB_OUT_OF_MEMORY)
        pool_shed_idle();
    scope->status = GrB_SUCCESS;
    return true;
}

// Chooses an implementation, and gives the scope its backend. Returns false if there is none.
static bool settle_choice(Choice *choice, Scope *scope, const Request *request, RegretOwner regret_owner,
                          Exclusions excluded) {
    scope->device = device_if_open();
    choose(choice, scope, request, regret_owner, excluded);
    if (!choice->best.entry) {
        scope->status = FAIL(GrB_PANIC, "no implementation accepts the task");
        return false;
    }
    scope->backend = choice->best.entry->backend;
    if (scope_on_device(scope) && (!scope->device || (choice->lead > 0 && auto_device_delay() > 0))) {
        // What the device can do, and how fast, is known only once it is open, so the choice is made again.
        auto_device_await();
        return settle_choice(choice, scope, request, regret_owner, excluded);
    }
    if (trace_is_on())
        trace_choice(request, choice);
    return true;
}

static void note_run(Scope *scope, const Request *request, const Choice *choice, RegretOwner regret_owner) {
    registry_count_task(choice->best.index);
    // A run that lacked a kernel has set nothing up. The regret must go on growing, to pay for the CPU's
    // set-up.
    if (scope_failed(scope))
        return;
    add_regret(regret_owner, choice);
    cost_note_spared(scope, request, choice->best.seconds.a);
}

// Chooses and runs an implementation. With a single return, the entry builds its result in the caller's
// place.
static Result attempt(Scope *scope, const Request *request, Exclusions excluded) {
    RegretOwner regret_owner = largest_operand(request);
    Choice choice;
    bool has_choice = settle_choice(&choice, scope, request, regret_owner, excluded);
    Result result = has_choice ? run_choice(scope, request, &choice, excluded) : (Result){0};
    if (has_choice && recover(scope, request, &choice, &excluded)) {
        result = attempt(scope, request, excluded);
    } else if (scope->measured_work != request->measured_work && !scope_failed(scope)) {
        Request measured = *request;
        measured.measured_work = scope->measured_work;
        result = attempt(scope, &measured, excluded);
    } else if (has_choice) {
        note_run(scope, request, &choice, regret_owner);
    }
    return result;
}

Result dispatch(Scope *scope, const Request *request) {
    Result result = scope_failed(scope) ? (Result){0} : attempt(scope, request, (Exclusions){0});
    scope->backend = BACKEND_UNDECIDED;
    if (scope->status == USER_SOURCE_IS_BROKEN)
        scope->status = GrB_INVALID_VALUE;
    return result;
}
