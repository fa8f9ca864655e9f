// The formula's steps are constants, so all that is left of each once it is inlined is its one case.
// Bound by the host: the steps as FOR_LIST, RESULT (which of them), RESULT_TYPE, result_t, sum_t, add,
// from_result, SUMS, ITEMS, IS_STRIDED.
#include "algo/sum.clh"
#include "algo/word.clh"
#include "base/step.h"

typedef struct {
    global const void *values;
    global const uchar *present;
    ulong word; // an iso value that the host has
} Input;

typedef struct {
    Value value;
    bool exists;
} Entry;

// clang-format off
#define FOR_INPUTS(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define INPUT_PARAMETERS(k) , global const void *restrict values##k, global const uchar *restrict present##k, ulong word##k
#define AS_INPUT(k) {values##k, present##k, word##k},
// clang-format on

INLINE Value load_value(TypeCode type, global const void *values, ulong k) {
    Value x = {0};
    if (type == TYPE_FP32)
        x.fp32 = ((global const float *)values)[k];
#if HAS_FP64
    else if (type == TYPE_FP64)
        x.fp64 = ((global const double *)values)[k];
#endif
    else
        x = integer_value(type, scalar_size(type) == 1   ? ((global const uchar *)values)[k]
                                : scalar_size(type) == 2 ? ((global const ushort *)values)[k]
                                : scalar_size(type) == 4 ? ((global const uint *)values)[k]
                                                         : ((global const ulong *)values)[k]);
    return x;
}

INLINE Entry load(Step step, const Input *inputs, ulong k) {
    Input input = inputs[step.first];
    Entry entry = {{0}, !(step.variant & LOAD_HAS_GAPS) || input.present[k]};
    if (!READS_GAPS && !entry.exists)
        return entry;
    entry.value = step.variant & LOAD_IS_ARGUMENT
                      ? value_of_word(step.type, input.word)
                      : load_value(step.type, input.values, step.variant & LOAD_IS_ISO ? 0 : k);
    return entry;
}

INLINE Entry cast(Step step, const Entry *earlier) {
    Entry x = earlier[step.first];
    x.value = scalar_cast(step.type, step.operand_type, x.value);
    return x;
}

INLINE Entry apply(Step step, const Entry *earlier) {
    Entry x = earlier[step.first], y = earlier[step.second];
    x.value = scalar_apply(step.variant, step.operand_type, x.value, y.value);
    x.exists &= y.exists;
    return x;
}

INLINE Entry choose(Step step, const Entry *earlier) {
    Entry x = earlier[step.first], y = earlier[step.second];
    if (step.kind == STEP_EITHER)
        return x.exists ? x : y;
    x.exists &= step_keeps(step.variant, y.exists, y.value.integer != 0);
    return x;
}

// Choosing here spares the compiler a copy of every operator and cast for each step.
#define TAKE_STEP(number, packed)                                                              \
    entries[number] = KIND_OF(packed) == STEP_LOAD    ? load(step_unpacked(packed), inputs, k) \
                      : KIND_OF(packed) == STEP_CAST  ? cast(step_unpacked(packed), entries)   \
                      : KIND_OF(packed) == STEP_APPLY ? apply(step_unpacked(packed), entries)  \
                                                      : choose(step_unpacked(packed), entries);

INLINE bool evaluate(result_t *result, const Input *inputs, ulong k) {
    Entry entries[RESULT + 1];
    FOR_LIST(TAKE_STEP)
    scalar_store(RESULT_TYPE, result, entries[RESULT].value);
    return entries[RESULT].exists;
}

// An item evaluates several cells, so that their loads overlap. Past the end it repeats the last.
#define FOR_EACH_BATCH(first, count)                                                            \
    for (ulong first = get_group_id(0) * GROUP_SIZE * ITEMS + get_local_id(0); first < (count); \
         first += get_global_size(0) * ITEMS)

INLINE void evaluate_batch(result_t *results, bool *exists, const Input *inputs, ulong first, ulong count) {
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++)
        exists[i] = evaluate(&results[i], inputs, lesser(first + i * GROUP_SIZE, count - 1));
}

#if SUMS
KERNEL sum_cells(global sum_t *sums, global uchar *sum_exists, ulong count FOR_INPUTS(INPUT_PARAMETERS)) {
    local PartialScratch scratch;
    const Input inputs[INPUT_LIMIT] = {FOR_INPUTS(AS_INPUT)};
    Partial sum = partial_none();
    FOR_EACH_BATCH(first, count) {
        result_t results[ITEMS];
        bool exists[ITEMS];
        evaluate_batch(results, exists, inputs, first, count);
        UNROLL_ON_GPU
        for (uint i = 0; i < ITEMS; i++)
            if (exists[i] && first + i * GROUP_SIZE < count)
                partial_add(&sum, from_result(results[i]));
    }
    sum = team_sum(sum, GROUP_SIZE, &scratch);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = sum.value;
        sum_exists[get_group_id(0)] = sum.exists;
    }
}
#else
KERNEL store_cells(global result_t *values, global uchar *present, ulong offset, ulong stride, ulong width,
                   ulong count FOR_INPUTS(INPUT_PARAMETERS)) {
    const Input inputs[INPUT_LIMIT] = {FOR_INPUTS(AS_INPUT)};
    FOR_EACH_BATCH(first, count) {
        result_t results[ITEMS];
        bool exists[ITEMS];
        evaluate_batch(results, exists, inputs, first, count);
        UNROLL_ON_GPU
        for (uint i = 0; i < ITEMS; i++) {
            ulong k = first + i * GROUP_SIZE,
                  place = offset + (IS_STRIDED ? k / width * stride + k % width : k);
            if (k < count)
                values[place] = results[i];
            if (k < count && present)
                present[place] = exists[i];
        }
    }
}
#endif
