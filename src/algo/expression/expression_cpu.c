// All steps are taken on one block of cells before the next, by the element-wise loops, so that only the
// inputs and the result pass through memory. A cell without an entry is computed like any other, from
// zeros, and its value means nothing.
#include "algo/expression/expression.h"

#include "base/flags.h"
#include "base/threads.h"
#include "core/task/host.h"

// These are one step's cells in the current block.
typedef struct {
    const void *values;
    const uint8_t *exists; // missing if all do
} Cells;

typedef struct {
    uint64_t values[BLOCK];
    uint8_t exists[BLOCK];
} StepBlock;

// Each thread has a pass of its own.
typedef struct {
    const Expression *expression;
    const Cells *inputs;
    Cells cells[STEP_LIMIT];
    StepBlock blocks[STEP_LIMIT];
} Pass;

// Sets z = x where x exists, and y elsewhere.
static void choose(void *z, Cells x, const void *y, size_t count, TypeCode type) {
    flags_choose(z, x.exists, x.values, y, count, scalar_size(type));
}

// These three give flags of existence, which they make in the block unless they are an operand's or all set.
static const uint8_t *in_both(uint8_t *block, const uint8_t *x, const uint8_t *y, size_t count) {
    if (!x || !y || x == y)
        return x ? x : y;
    operator_loop(OP_BAND, TYPE_UINT8)(block, x, y, count);
    return block;
}

static const uint8_t *in_either(uint8_t *block, const uint8_t *x, const uint8_t *y, size_t count) {
    if (!x || !y)
        return NULL;
    operator_loop(OP_BOR, TYPE_UINT8)(block, x, y, count);
    return block;
}

static const uint8_t *kept(uint8_t *block, Step step, Cells x, Cells mask, size_t count) {
    flags_of_mask(block,
                  (Mask){.pattern.present = mask.exists,
                         .values = step.variant & KEEP_IS_STRUCTURAL ? NULL : mask.values,
                         .complement = !step_keeps(step.variant, true, true)},
                  0, count);
    return in_both(block, block, x.exists, count);
}

static Cells load(StepBlock *block, Step step, Cells input, uint64_t first, size_t count) {
    const uint8_t *exists = input.exists ? input.exists + first : NULL;
    if (step.variant & LOAD_IS_ISO)
        return (Cells){block->values, exists}; // which start_pass has filled
    Cells stored = {(const char *)input.values + first * scalar_size(step.type), exists};
    if (!exists)
        return stored;
    flags_clear_gaps(block->values, exists, stored.values, count, scalar_size(step.type));
    return (Cells){block->values, exists};
}

// `values` is where a step that makes values puts them.
static Cells take_step(Pass *pass, Term term, void *values, uint64_t first, size_t count) {
    Step step = pass->expression->steps[term];
    StepBlock *block = &pass->blocks[term];
    if (step.kind == STEP_LOAD)
        return load(block, step, pass->inputs[step.first], first, count);
    Cells x = pass->cells[step.first], y = pass->cells[step.second];
    switch (step.kind) {
    case STEP_CAST:
        cast_loop(step.type, step.operand_type)(values, x.values, count);
        return (Cells){values, x.exists};
    case STEP_APPLY:
        operator_loop(step.variant, step.operand_type)(values, x.values, y.values, count);
        return (Cells){values, in_both(block->exists, x.exists, y.exists, count)};
    case STEP_EITHER:
        if (!x.exists)
            return x;
        choose(values, x, y.values, count, step.type);
        return (Cells){values, in_either(block->exists, x.exists, y.exists, count)};
    default: return (Cells){x.values, kept(block->exists, step, x, y, count)};
    }
}

// Constants fill their blocks once.
static void start_pass(Pass *pass, const Expression *expression, const Cells *inputs) {
    static const uint64_t unread;
    pass->expression = expression;
    pass->inputs = inputs;
    for (Term term = 0; term <= expression->result; term++) {
        Step step = expression->steps[term];
        if (step.kind != STEP_LOAD || !(step.variant & LOAD_IS_ISO))
            continue;
        const void *value = inputs[step.first].values ? inputs[step.first].values : &unread;
        const Type *type = &builtin_types[step.type];
        values_copy((Run){.data = pass->blocks[term].values, .type = type},
                    (Run){.data = (void *)value, .type = type, .iso = true}, BLOCK);
    }
}

// The result's values may be made at `target`, unless that is NULL.
static Cells evaluate_block(Pass *pass, void *target, uint64_t first, size_t count) {
    Term last = pass->expression->result;
    for (Term term = 0; term <= last; term++)
        pass->cells[term] =
            take_step(pass, term, target && term == last ? target : pass->blocks[term].values, first, count);
    return pass->cells[last];
}

static void store_range(Pass *pass, Target out, Run values, uint8_t *present, Range range) {
    for (uint64_t first = range.begin, count = 0; first < range.end; first += count) {
        uint64_t position = out.offset + first / out.width * out.stride + first % out.width;
        count = lesser(lesser(BLOCK, range.end - first), out.width - first % out.width);
        void *target = run_element(&values, position);
        Cells result = evaluate_block(pass, target, first, count);
        if (result.values != target)
            memcpy(target, result.values, count * values.type->size);
        if (present && result.exists)
            memcpy(present + position, result.exists, count);
        else if (present)
            memset(present + position, 1, count);
    }
}

// Into a block of partial sums, which start from the neutral value.
static void sum_range(Pass *pass, const Function *add, Run sums, uint8_t *exists, Range range) {
    TypeCode type = add->z->code, result_type = pass->expression->steps[pass->expression->result].type;
    StepBlock neutral, terms, own = {0};
    scalar_store(type, terms.values, scalar_neutral(add->opcode, type));
    values_copy((Run){.data = neutral.values, .type = add->z},
                (Run){.data = terms.values, .type = add->z, .iso = true}, BLOCK);
    memcpy(own.values, neutral.values, BLOCK * add->z->size);
    for (uint64_t first = range.begin; first < range.end; first += BLOCK) {
        size_t count = lesser(BLOCK, range.end - first);
        Cells result = evaluate_block(pass, NULL, first, count);
        if (result_type != type) {
            cast_loop(type, result_type)(terms.values, result.values, count);
            result.values = terms.values;
        }
        if (result.exists)
            choose(terms.values, result, neutral.values, count, type);
        operator_loop(add->opcode, type)(own.values, own.values, result.exists ? terms.values : result.values,
                                         count);
        if (!in_either(own.exists, own.exists, result.exists, count))
            memset(own.exists, 1, count);
    }
    memcpy(run_element(&sums, 0), own.values, BLOCK * add->z->size);
    memcpy(exists, own.exists, BLOCK);
}

static Result run(Scope *scope, const Request *request) {
    const Expression *expression = request->a.expression;
    Cells inputs[INPUT_LIMIT];
    for (size_t k = 0; k < expression->input_count; k++)
        inputs[k] = (Cells){host_read(scope, expression->inputs[k].values),
                            host_read(scope, expression->inputs[k].present)};
    bool sums = function_exists(&request->add);
    uint64_t count = storage_positions(&request->a);
    int threads = threads_for(count), parts = sums ? parts_for(count, THREAD_LIMIT / 2) : threads;
    Storage result = sums ? expression_partial_sums(scope, request, (uint64_t)parts * BLOCK) : (Storage){0};
    Target out = sums ? (Target){.values = result.values, .present = result.present}
                      : expression_target(scope, request, &result);
    Run values = {.data = host_write(scope, out.values), .type = sums ? request->add.z : request->a.type};
    uint8_t *present = host_write(scope, out.present);
    Pass *passes = scope_array(scope, (uint64_t)threads, sizeof *passes);
    if (scope_failed(scope))
        return (Result){0};
    FOR_EACH_PART(thread, threads, {
        Pass *pass = &passes[thread];
        start_pass(pass, expression, inputs);
        Range own = range_part((uint64_t)parts, threads, thread);
        for (int part = (int)own.begin; part < (int)own.end; part++) {
            size_t block = (size_t)part * BLOCK;
            if (sums)
                sum_range(pass, &request->add, run_from(values, block), present + block,
                          range_part(count, parts, part));
            else
                store_range(pass, out, values, present, range_part(count, parts, part));
        }
    });
    return result_of(sums ? expression_finish_sum(scope, request, &result) : result);
}

const Implementation expression_cpu = {
    .name = "expression_cpu",
    .description = "A fused expression, and perhaps its sum, a block at a time",
    .operation = OPERATION_EXPRESSION,
    .format = "any",
    .backend = BACKEND_CPU,
    .evaluates = true,
    .cost = expression_cost,
    .run = run,
};
