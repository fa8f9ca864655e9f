#include "operands.h"

Half half_new(const Arena *arena) {
    uint32_t size = arena->graph.size;
    Half half = {.vertices = allocate(size, sizeof(GrB_Index)), .places = allocate(size, sizeof(uint32_t))};
    for (uint32_t i = 0; i < size; i++) {
        bool is_picked = i == 0 || random_bits(arena->options->seed, i) & 1;
        half.places[i] = is_picked ? half.count : NOT_PICKED;
        if (is_picked)
            half.vertices[half.count++] = i;
    }
    return half;
}

void half_free(Half *half) {
    free(half->vertices);
    free(half->places);
}

float median_value(const Csr *graph) {
    enum { SAMPLES = 1023 };
    double values[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        values[i] = graph->values[i * graph->entries / SAMPLES];
    return (float)median(values, SAMPLES);
}

static GrB_Matrix select_into(GrB_Matrix C, const SparseCall *call, GrB_IndexUnaryOp op, float y) {
    if (!C)
        matrix_renew(call->grb, &C, call->job->graph->size);
    CHECK(call->grb->Matrix_select_FP32(C, NULL, NULL, op, call->graph, y, NULL));
    return C;
}

GrB_Matrix select_lower(GrB_Matrix C, const SparseCall *call) {
    return select_into(C, call, call->grb->TRIL, -1);
}

GrB_Matrix select_at_least(GrB_Matrix C, const SparseCall *call, float least) {
    return select_into(C, call, call->grb->VALUEGE_FP32, least);
}

GrB_Matrix leading_block(const SparseCall *call, uint32_t size) {
    GrB_Matrix block = NULL;
    CHECK(call->grb->Matrix_dup(&block, call->graph));
    CHECK(call->grb->Matrix_resize(block, size, size));
    return block;
}

GrB_Vector random_vector(const Library *grb, uint32_t size, uint64_t seed) {
    float *values = allocate(size, sizeof(float));
    for (uint32_t i = 0; i < size; i++)
        values[i] = random_fraction(seed, i);
    GrB_Vector v = vector_from_array(grb, values, size);
    free(values);
    return v;
}

void add_row_part(RowSums *sums, const Csr *graph, uint32_t row, uint32_t end, float least) {
    for (uint32_t k = graph->offsets[row]; k < graph->offsets[row + 1]; k++)
        if (graph->columns[k] < end && graph->values[k] >= least)
            add_term(sums, graph->columns[k], graph->values[k]);
}
