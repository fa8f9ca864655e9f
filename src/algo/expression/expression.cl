// These kernels do nothing but evaluate an expression, and store or sum its cells.
// Bound by the host: what fusion_bind binds, result_t, sum_t, add, from_result, SUMS, ITEMS, IS_STRIDED.
#include "core/fusion/evaluate.clh"
#include "opencl/sum.clh"

// An item evaluates several cells, so that their loads overlap. Past the end it repeats the last.
#define FOR_EACH_BATCH(first, count)                                                            \
    for (ulong first = get_group_id(0) * GROUP_SIZE * ITEMS + get_local_id(0); first < (count); \
         first += get_global_size(0) * ITEMS)

INLINE void evaluate_batch(result_t *results, bool *exists, const Input *inputs, ulong first, ulong count) {
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++)
        exists[i] = evaluate_load(&results[i], inputs, lesser(first + i * GROUP_SIZE, count - 1));
}

#if SUMS
KERNEL sum_cells(global sum_t *sums, global uchar *sum_exists, ulong count FUSED_PARAMETERS) {
    local PartialScratch scratch;
    FUSED_INPUTS(inputs);
    Partial sum = {0};
    FOR_EACH_BATCH(first, count) {
        result_t results[ITEMS];
        bool exists[ITEMS];
        evaluate_batch(results, exists, inputs, first, count);
        UNROLL_ON_GPU
        for (uint i = 0; i < ITEMS; i++)
            if (exists[i] && first + i * GROUP_SIZE < count)
                partial_add(&sum, from_result(results[i]));
    }
    team_sum(&sum, GROUP_SIZE, &scratch);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = sum.value;
        sum_exists[get_group_id(0)] = sum.exists;
    }
}
#else
KERNEL store_cells(global result_t *values, global uchar *present, ulong offset, ulong stride, ulong width,
                   ulong count FUSED_PARAMETERS) {
    FUSED_INPUTS(inputs);
    FOR_EACH_BATCH(first, count) {
        result_t results[ITEMS];
        bool exists[ITEMS];
        evaluate_batch(results, exists, inputs, first, count);
        UNROLL_ON_GPU
        for (uint i = 0; i < ITEMS; i++) {
            ulong k = first + i * GROUP_SIZE,
                  position = offset + (IS_STRIDED ? k / width * stride + k % width : k);
            if (k < count)
                values[position] = results[i];
            if (k < count && present)
                present[position] = exists[i];
        }
    }
}
#endif
