// One task seldom pays for opening a device, or for moving or transposing its matrix. So the largest operand
// keeps its *regret*: the time lost so far against the fastest implementation. Regret is set against set-up
// costs, and the set-up happens once it is paid for. That is the ski-rental rule, and takes at most twice the
// time of the best choice in hindsight.
#include "core/dispatch.h"

#include "base/trace.h"
#include "core/cost.h"
#include "core/placement.h"

typedef struct {
    const Implementation *entry;
    size_t index;
    Seconds seconds;
    double score;
} Candidate;

typedef struct {
    Candidate best, second;
    double fastest_run;
    const char *reason;
} Choice;

static const char *type_obstacle(const Type *type) {
    if (type && type->code == TYPE_USER)
        return "a user-defined type has no source for the device";
    if (type && type->code == TYPE_FP64 && opencl_device() && !opencl_has_fp64())
        return "the device lacks fp64";
    return NULL;
}

// Why no OpenCL implementation can run the task, or NULL.
static const char *device_obstacle(const Task *task) {
    if (task->op.opcode == OP_USER || task->add.opcode == OP_USER ||
        (task->operation == OPERATION_WRITE_BACK && task->accum.opcode == OP_USER))
        return "an operator is only a host function pointer";
    bool writes_back = task->operation == OPERATION_WRITE_BACK;
    const Type *types[] = {task->a.type,
                           task->b.type,
                           task->result_type,
                           task->op.x,
                           task->add.x,
                           writes_back ? task->output.type : NULL,
                           writes_back ? task->accum.x : NULL};
    const char *obstacle = NULL;
    for (size_t k = 0; k < sizeof types / sizeof types[0] && !obstacle; k++)
        obstacle = type_obstacle(types[k]);
    return obstacle;
}

static Matrix *largest_owner(const Task *task) {
    const Storage *operands[] = {&task->a, &task->b, &task->output}, *largest = NULL;
    for (size_t k = 0; k < sizeof operands / sizeof operands[0]; k++)
        if (operands[k]->owner && (!largest || storage_bytes(operands[k]) > storage_bytes(largest)))
            largest = operands[k];
    return largest ? largest->owner : NULL;
}

static bool accepts(const Implementation *entry, const Task *task) {
    return entry->operation == task->operation && (!entry->accepts || entry->accepts(task));
}

// Among the entries of one place, or of both; or only the one given.
static Choice compare(const Task *task, Place place, const Implementation *only, double regret,
                      const char *reason) {
    const Catalog *catalog = registry_catalog();
    Choice choice = {.fastest_run = INFINITY, .reason = reason};
    for (size_t index = 0; index < catalog->count; index++) {
        const Implementation *entry = catalog->implementations[index];
        if ((only && entry != only) || (place != PLACE_UNDECIDED && entry->place != place) ||
            !accepts(entry, task))
            continue;
        Candidate candidate = {entry, index, cost_in_seconds(task, entry), 0};
        candidate.score = candidate.seconds.run + fmax(candidate.seconds.setup - regret, 0);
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
    const Implementation *pinned = registry_pinned(task->operation);
    if (pinned && accepts(pinned, task) && (pinned->place == PLACE_CPU || !obstacle))
        return compare(task, pinned->place, pinned, regret, "pinned");

    bool inherits = task->parent && task->parent->place != PLACE_UNDECIDED;
    Place place = inherits ? task->parent->place : placement_forced();
    const char *reason = inherits                   ? "with its parent"
                         : place == PLACE_UNDECIDED ? "least cost"
                                                    : "device chosen";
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
                       storage_is_dense(operand) ? "dense" : "sparse", operand->type->name,
                       operand->uncounted ? "at most " : "", operand->entries);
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

static double regret_after(const Choice *choice, double regret) {
    return fmax(regret - choice->best.seconds.setup, 0) + choice->best.seconds.run - choice->fastest_run;
}

void dispatch(Task *task) {
    Matrix *debtor = largest_owner(task);
    bool device_is_full = false;
    while (!task_failed(task)) {
        double regret = debtor ? debtor->regret : 0;
        Choice choice =
            choose(task, regret, device_is_full ? "the device's memory is full" : device_obstacle(task));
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
        choice.best.entry->run(task);
        if (task->status == GrB_OUT_OF_MEMORY && task_on_device(task) && !task->updated_in_place) {
            task->status = GrB_SUCCESS;
            task->applied = APPLIED_NOTHING;
            device_is_full = true;
        } else if (task->measured_work == known_work) {
            registry_count_task(choice.best.index);
            if (debtor)
                debtor->regret = regret_after(&choice, regret);
            break;
        }
    }
    task->place = PLACE_UNDECIDED;
}
