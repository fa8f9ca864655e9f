// One kernel serves every expression, by reading its steps as data. All items take the same step at the same
// time, so they do not diverge. They call what a specialised kernel calls, and add in the order of
// expression.cl and m_reduce.cl, so the results have the same bits.
// Bound by the host: INPUT_COUNT and STEP_COUNT, which are the limits.
#include "core/fusion/evaluate.clh"

typedef Value sum_t;
#define ADDS_BY_STEP

// Naming the operators keeps all the others out of each level of the tree of sums.
INLINE Value add_by_step(uint step, Value x, Value y) {
    return VARIANT_OF(step) == OP_MIN   ? scalar_apply(OP_MIN, TYPE_OF(step), x, y)
           : VARIANT_OF(step) == OP_MAX ? scalar_apply(OP_MAX, TYPE_OF(step), x, y)
                                        : scalar_apply(OP_PLUS, TYPE_OF(step), x, y);
}

#include "opencl/sum.clh"

// A group keeps one copy of the arguments that it must index.
typedef struct {
    ulong step_pairs[STEP_COUNT / 2];
    Input inputs[INPUT_COUNT];
} Script;

// clang-format off
#define FOR_PAIRS(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define PAIR_PARAMETER(k) , ulong pair##k
#define KEEP_PAIR(k) script.step_pairs[k] = pair##k;
#define KEEP_INPUT(k) keep_input(&script.inputs[k], values##k, present##k, word##k);
// clang-format on

INLINE void keep_input(local Input *input, global const void *values, global const uchar *present,
                       ulong word) {
    input->values = values;
    input->present = present;
    input->word = word;
}

// Takes each step in the set for cell k, and leaves the last one's entry in z.
INLINE void interpret_cell(Entry *z, local const Script *script, uint steps, ulong k) {
    Value values[STEP_COUNT];
    uint existing = 0;
    for (uint number = 0; steps; number++, steps >>= 1) {
        if (!(steps & 1))
            continue;
        uint step = (uint)(script->step_pairs[number / 2] >> number % 2 * 32);
        if (KIND_OF(step) == STEP_LOAD) {
            local const Input *kept = &script->inputs[FIRST_OF(step)];
            const Input input = {kept->values, kept->present, kept->word};
            step_load(z, step, &input, k);
        } else {
            const Entry x = {values[FIRST_OF(step)], existing >> FIRST_OF(step) & 1},
                        y = {values[SECOND_OF(step)], existing >> SECOND_OF(step) & 1};
            if (KIND_OF(step) == STEP_CAST)
                step_cast(z, step, &x);
            else if (KIND_OF(step) == STEP_APPLY)
                step_apply(z, step, &x, &y);
            else
                step_choose(z, step, &x, &y);
        }
        values[number] = z->value;
        existing |= (uint)z->exists << number;
    }
}

INLINE void store_entry(global void *values, global uchar *present, ulong k, TypeCode type, Value value,
                        bool exists) {
    store_word(scalar_size(type), values, k, integer_of(value));
    if (present)
        present[k] = exists;
}

// The packed step `ending` casts each cell to the result's type. If it has an operator, each group stores the
// sum of its cells, and otherwise the cells are stored. An item takes `items` cells of each batch.
KERNEL interpret(global void *values, global uchar *present, ulong offset, ulong stride, ulong width,
                 ulong count, ulong items, ulong steps,
                 ulong ending FOR_PAIRS(PAIR_PARAMETER) FUSED_PARAMETERS) {
    local Script script;
    local PartialScratch scratch;
    if (get_local_id(0) == 0) {
        FOR_PAIRS(KEEP_PAIR)
        FOR_INPUTS(INPUT_COUNT, KEEP_INPUT)
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    bool sums = VARIANT_OF(ending) != OP_NONE;
    TypeCode type = TYPE_OF(ending);
    Partial sum = {0, false, (uint)ending};
    ulong batch = items * GROUP_SIZE;
    for (ulong first = get_group_id(0) * batch; first < count; first += get_num_groups(0) * batch)
        for (ulong k = first + get_local_id(0); k < lesser(first + batch, count); k += GROUP_SIZE) {
            Entry cell = {0};
            interpret_cell(&cell, &script, (uint)steps, k);
            if (!sums)
                store_entry(values, present, offset + (stride == width ? k : k / width * stride + k % width),
                            type, cell.value, cell.exists);
            else if (cell.exists)
                partial_add(&sum, scalar_cast(type, OPERAND_TYPE_OF(ending), cell.value));
        }
    team_sum(&sum, GROUP_SIZE, &scratch);
    if (sums && get_local_id(0) == 0)
        store_entry(values, present, get_group_id(0), type, sum.value, sum.exists);
}
