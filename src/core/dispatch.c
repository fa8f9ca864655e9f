// One task seldom pays for moving or transposing its matrix. So the largest operand keeps its *regret*: the
// time lost so far against the fastest implementation. Regret is set against set-up costs, and the set-up
// happens once it is paid for. That is the ski-rental rule, and takes at most twice the time of the best
// choice in hindsight. Opening the device is paid for in the same way, by all tasks together.
#include "core/dispatch.h"

#include "base/trace.h"
#include "core/cost.h"
#include "core/operand.h"
#include "core/placement.h"
#include "opencl/pool.h"
#include "opencl/program.h"

typedef struct {
    const Implementation *entry;
    size_t index;
    Seconds seconds;
    double score;
} Candidate;

typedef struct {
    Candidate best, second;
    double fastest_run;
    double score_if_open; // the best, had the device been open
    const char *reason;
} Choice;

static _Atomic double regret_of_closed_device;

static const char *type_obstacle(const Type *type, bool only_moves) {
    if (type && type->size > DEVICE_VALUE_LIMIT && !only_moves)
        return "a type is too large to compute with on the device";
    if (type && scalar_part_type(type->code) == TYPE_FP64 && opencl_device() && !opencl_has_fp64())
        return "the device lacks fp64";
    return NULL;
}

static const char *function_obstacle(const Function *f) {
    if (f && f->opcode == OP_USER && !f->source)
        return "an operator is only a host function pointer";
    if (f && f->opcode == OP_USER && placement_forced() != PLACE_OPENCL && source_text(f->source).is_broken)
        return "the device cannot compile an operator's source";
    const Type *types[] = {f ? f->z : NULL, f ? f->x : NULL, f ? f->y : NULL};
    const char *obstacle = NULL;
    for (size_t k = 0; k < sizeof types / sizeof types[0] && !obstacle; k++)
        obstacle = type_obstacle(types[k], false);
    return obstacle;
}

// Why no OpenCL implementation can run the task, or NULL.
static const char *device_obstacle(const Task *task) {
    if (opencl_has_failed())
        return "the device has failed";
    bool writes_back = task->operation == OPERATION_WRITE_BACK;
    bool only_moves =
        registry_catalog()->operations[task->operation].only_moves && !function_exists(&task->add);
    const Function *functions[] = {&task->op, &task->add, writes_back ? &task->accum : NULL};
    const Type *types[] = {task->a.type, task->b.type, task->result_type,
                           writes_back ? task->output.type : NULL};
    const char *obstacle = NULL;
    for (size_t k = 0; k < sizeof functions / sizeof functions[0] && !obstacle; k++)
        obstacle = function_obstacle(functions[k]);
    for (size_t k = 0; k < sizeof types / sizeof types[0] && !obstacle; k++)
        obstacle = type_obstacle(types[k], only_moves);
    for (size_t k = 0; k < task->tiles.rows * task->tiles.columns && !obstacle; k++)
        obstacle = type_obstacle(task->tiles.bound[k].type, only_moves);
    return obstacle;
}

// An object keeps its regret across its updates, and its buffer shares that with duplicates.
typedef struct {
    Matrix *object;
    Buffer *buffer;
} Debtor;

static Debtor largest_operand(const Task *task) {
    const Storage *operands[] = {&task->a, &task->b, &task->output}, *largest = NULL;
    for (size_t k = 0; k < sizeof operands / sizeof operands[0]; k++)
        if (operands[k]->owner && (!largest || storage_bytes(operands[k]) > storage_bytes(largest)))
            largest = operands[k];
    largest = largest ? largest : task->tiles.bound;
    return largest ? (Debtor){largest->owner, largest->columns ? largest->columns : largest->values}
                   : (Debtor){0};
}

static double regret_of(Debtor debtor) {
    return fmax(debtor.object ? debtor.object->regret : 0, debtor.buffer ? debtor.buffer->regret : 0);
}

static bool accepts(const Implementation *entry, const Task *task) {
    return entry->operation == task->operation && (!entry->accepts || entry->accepts(task));
}

static const Implementation *first_on_shortlist(const Task *task, Place place) {
    for (const Implementation *const *entry = task->shortlist; entry && *entry; entry++)
        if ((*entry)->place == place && accepts(*entry, task))
            return *entry;
    return NULL;
}

static bool must_stream(const Task *task) {
    const Catalog *catalog = registry_catalog();
    for (size_t index = 0; opencl_device() && index < catalog->count; index++)
        if (catalog->implementations[index]->streams && accepts(catalog->implementations[index], task))
            return true;
    return false;
}

// Among the entries of one place, or of both; or only the one given.
static Choice compare(const Task *task, Place place, const Implementation *only, double regret,
                      const char *reason) {
    const Catalog *catalog = registry_catalog();
    Choice choice = {.fastest_run = INFINITY, .score_if_open = INFINITY, .reason = reason};
    only = only ? only : first_on_shortlist(task, place);
    bool streams = !only && place != PLACE_CPU && must_stream(task);
    for (size_t index = 0; index < catalog->count; index++) {
        const Implementation *entry = catalog->implementations[index];
        if ((only && entry != only) || (place != PLACE_UNDECIDED && entry->place != place) ||
            (streams && entry->place == PLACE_OPENCL && !entry->streams) || !accepts(entry, task))
            continue;
        Candidate candidate = {entry, index, cost_in_seconds(task, entry), 0};
        candidate.score = candidate.seconds.run + fmax(candidate.seconds.setup - regret, 0);
        choice.score_if_open = fmin(choice.score_if_open, candidate.score);
        if (entry->place == PLACE_OPENCL && !opencl_device())
            candidate.score += fmax(1e-3 * tuning.opening_ms - regret_of_closed_device, 0);
        choice.fastest_run = fmin(choice.fastest_run, candidate.seconds.run);
        if (!choice.best.entry || candidate.score < choice.best.score) {
            choice.second = choice.best;
            choice.best = candidate;
        } else if (!choice.second.entry || candidate.score < choice.second.score) {
            choice.second = candidate;
        }
    }
    return choice;
}

static Choice choose(const Task *task, double regret, const char *obstacle) {
    if (task->needs_device)
        return compare(task, PLACE_OPENCL, NULL, regret, "its output is the caller's buffer");
    const Implementation *pinned = registry_pinned(task->operation);
    if (pinned && accepts(pinned, task) && (pinned->place == PLACE_CPU || !obstacle))
        return compare(task, pinned->place, pinned, regret, "pinned");

    bool inherits = task->parent && task->parent->place != PLACE_UNDECIDED;
    Place place = inherits ? task->parent->place : placement_forced();
    const char *reason = inherits                   ? "with its parent"
                         : place == PLACE_UNDECIDED ? "least cost"
                                                    : "device chosen";
    if (place == PLACE_UNDECIDED && task->replaces_device_data) {
        place = PLACE_OPENCL;
        reason = "its output was on the device";
    }
    if (place == PLACE_UNDECIDED && !placement_may_use_gpu())
        return compare(task, PLACE_CPU, NULL, regret, "no GPU");
    if (place != PLACE_CPU && obstacle)
        return compare(task, PLACE_CPU, NULL, regret, obstacle);
    Choice choice = compare(task, place, NULL, regret, reason);
    return choice.best.entry ? choice
                             : compare(task, PLACE_CPU, NULL, regret, "no OpenCL implementation accepts it");
}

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

static void trace_choice(const Task *task, const Choice *choice) {
    char a[PHRASE_SIZE], b[PHRASE_SIZE], mask[PHRASE_SIZE], rival[PHRASE_SIZE] = "";
    if (choice->second.entry)
        (void)snprintf(rival, sizeof rival, ", against %.3g + %.3g for %s", 1e3 * choice->second.seconds.run,
                       1e3 * choice->second.seconds.setup, choice->second.entry->name);
    trace_line("%s [%s%s%s] %s%s: %.3g ms + %.3g to set up%s", choice->best.entry->name,
               describe(a, "", &task->a), describe(b, ", ", &task->b),
               describe(mask, ", mask ", &task->mask.storage), choice->reason,
               task->measured_work ? ", now that its work is measured" : "", 1e3 * choice->best.seconds.run,
               1e3 * choice->best.seconds.setup, rival);
}

// Threads may lose each other's updates, which only delays a move.
static void add_regret(Debtor debtor, const Choice *choice, double before) {
    double after =
        fmax(before - choice->best.seconds.setup, 0) + choice->best.seconds.run - choice->fastest_run;
    if (debtor.object)
        debtor.object->regret = after;
    if (debtor.buffer)
        debtor.buffer->regret = after;
    if (choice->best.score > choice->score_if_open)
        regret_of_closed_device = regret_of_closed_device + (choice->best.score - choice->score_if_open);
}

// Why the CPU should take over from a failed run on the device, or NULL if the failure stands.
static const char *excuse(const Task *task) {
    if (task->updated_in_place || task->needs_device)
        return NULL;
    if (task->status == GrB_OUT_OF_MEMORY)
        return "the device's memory is full";
    if (task->status != USER_SOURCE_IS_BROKEN || placement_forced() == PLACE_OPENCL)
        return NULL;
    source_mark_broken(task->op.source);
    source_mark_broken(task->add.source);
    source_mark_broken(task->operation == OPERATION_WRITE_BACK ? task->accum.source : 0);
    return "the device cannot compile an operator's source";
}

// A triangle in a dense buffer crosses the bus by a copy, which moves only its cells. A buffer that views
// share crosses whole, once for them all.
static void bring_band(Task *task, Storage *operand) {
    const Buffer *values = operand->values;
    if (task->operation == OPERATION_COPY || operand->format != FORMAT_STRIDED || !operand->owner ||
        operand->iso || operand->present || values->is_fixed || values->owners > 1 ||
        storage_cells(operand) == values->count ||
        (task_on_device(task) ? values->on_device : values->on_host))
        return;
    Storage brought = operand_duplicate(task, operand);
    operand_keep(task, operand, &brought);
    if (!task_failed(task))
        *operand = brought;
}

// Entries rewrite a task's operands and operators as they go, and one that fails leaves them in any state. So
// the entry that takes over gets the task as it was. Returns the excuse.
static const char *attempt(Task *task, const Implementation *entry) {
    char described[offsetof(Task, status)];
    Matrix *unread_output = task->unread_output;
    bool may_be_excused = task_on_device(task);
    if (may_be_excused)
        memcpy(described, task, sizeof described);
    bring_band(task, &task->a);
    bring_band(task, &task->b);
    if (!task_failed(task))
        entry->run(task);
    const char *reason = may_be_excused ? excuse(task) : NULL;
    if (reason) {
        // A driver that allocates late refuses a launch, and not a buffer.
        if (task->status == GrB_OUT_OF_MEMORY)
            pool_close();
        memcpy(task, described, sizeof described);
        task->unread_output = unread_output;
        task->status = GrB_SUCCESS;
    }
    return reason;
}

void dispatch(Task *task) {
    Debtor debtor = largest_operand(task);
    const char *obstacle = NULL;
    while (!task_failed(task)) {
        double regret = regret_of(debtor);
        Choice choice = choose(task, regret, obstacle ? obstacle : device_obstacle(task));
        if (!choice.best.entry) {
            task->status = FAIL(GrB_PANIC, "no implementation accepts the task");
            break;
        }
        task->place = choice.best.entry->place;
        if (task_on_device(task) && !opencl_device()) {
            // What the device can do is known only now, so choose again.
            placement_open_gpu();
            continue;
        }
        if (trace_is_on())
            trace_choice(task, &choice);

        uint64_t known_work = task->measured_work;
        Account outer = profile_charge(registry_account(choice.best.index));
        const char *reason = attempt(task, choice.best.entry);
        profile_charge(outer);
        if (reason) {
            obstacle = reason;
        } else if (task->measured_work == known_work) {
            registry_count_task(choice.best.index);
            add_regret(debtor, &choice, regret);
            if (!task_failed(task))
                cost_note_spared(task, choice.best.seconds.a);
            break;
        }
    }
    task->place = PLACE_UNDECIDED;
    if (task->status == USER_SOURCE_IS_BROKEN)
        task->status = GrB_INVALID_VALUE;
}
