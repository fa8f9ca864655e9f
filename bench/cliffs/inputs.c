// The formats of the sweep, and the operands that it makes in them.
#include "cliffs.h"

enum { SPARSE_ROW = 8, HYPERSPARSE_STRIDE = 1000003 };

static void store_by_column(GrB_Matrix A) {
    OK(GxB_Matrix_Option_set(A, GxB_FORMAT, GxB_BY_COL));
}

static void make_a_gap(GrB_Matrix A) {
    OK(GrB_Matrix_removeElement(A, 1, 1));
}

static void assign_a_block(GrB_Matrix A) {
    const GrB_Index block[] = {1, 2};
    OK(GrB_Matrix_assign_FP64(A, NULL, NULL, 2, block, 2, block, 2, NULL));
}

// SuiteSparse has no such format, and keeps its own choice.
static void pack(GrB_Matrix A) {
#ifdef JOB_ON_GRAPNEL
    OK(gn_matrix_convert(A, GN_FORMAT_PACKED_LOWER, NULL));
#else
    (void)A;
#endif
}

const Format formats[] = {
    {"by_row", SPARSE, false, NULL},
    {"by_column", SPARSE, false, store_by_column},
    {"iso", SPARSE, true, NULL},
    {"hypersparse", HYPERSPARSE, false, NULL},
    {"full", FULL, false, NULL},
    {"full_by_column", FULL, false, store_by_column},
    {"full_with_gap", FULL, false, make_a_gap},
    {"full_assigned", FULL, false, assign_a_block},
    {"packed", TRIANGLE, false, pack},
    {NULL, SPARSE, false, NULL},
};

// Every step-th entry of the format's large matrix. Each entry depends only on its place.
static GrB_Matrix large_matrix(const Inputs *inputs, const Format *format, GrB_Index step) {
    bool is_sparse = format->shape == SPARSE || format->shape == HYPERSPARSE;
    GrB_Index side = inputs->side, longest = is_sparse ? SPARSE_ROW : side;
    Tuples tuples = new_tuples(side * longest);
    for (GrB_Index i = 0; i < side; i++)
        for (GrB_Index k = i % step; k < (format->shape == TRIANGLE ? i + 1 : longest); k += step) {
            uint64_t bits = splitmix_at(i, k);
            double value = format->is_iso ? 1 : (double)(1 + (bits >> 62));
            add_tuple(&tuples, inputs->ids[i], inputs->ids[is_sparse ? bits % side : k], value);
        }
    return build_matrix(GrB_FP64, inputs->n, inputs->n, tuples, GrB_MAX_FP64);
}

static GrB_Vector spaced_vector(const Inputs *inputs, GrB_Index step) {
    GrB_Vector v = new_vector(GrB_FP64, inputs->n);
    for (GrB_Index i = 0; i < inputs->side; i += step)
        OK(GrB_Vector_setElement_UINT64(v, 1 + i % 5, inputs->ids[i]));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    return v;
}

static GrB_Index side_for(Shape shape, GrB_Index entries) {
    switch (shape) {
    case FULL: return (GrB_Index)sqrt((double)entries);
    case TRIANGLE: return (GrB_Index)sqrt(2 * (double)entries);
    default: return entries / SPARSE_ROW;
    }
}

Inputs inputs_new(const Format *format, GrB_Index entries) {
    GrB_Index side = side_for(format->shape, entries),
              stride = format->shape == HYPERSPARSE ? HYPERSPARSE_STRIDE : 1;
    Inputs inputs = {.n = side * stride, .side = side, .ids = allocate(side, sizeof(GrB_Index))};
    for (GrB_Index i = 0; i < side; i++)
        inputs.ids[i] = i * stride;
    inputs.large = large_matrix(&inputs, format, 1);
    inputs.half = large_matrix(&inputs, format, 2);
    inputs.entries = matrix_count(inputs.large);
    inputs.large_vector = spaced_vector(&inputs, 1);
    inputs.half_vector = spaced_vector(&inputs, 2);
    inputs.few_vector = spaced_vector(&inputs, side / FEW + 1);
    OK(GrB_Matrix_diag(&inputs.diagonal, inputs.large_vector, 0));
    OK(GrB_Matrix_diag(&inputs.few, inputs.few_vector, 0));
    return inputs;
}

void inputs_free(Inputs *inputs) {
    GrB_free(&inputs->large), GrB_free(&inputs->few), GrB_free(&inputs->half), GrB_free(&inputs->diagonal);
    GrB_free(&inputs->large_vector), GrB_free(&inputs->few_vector), GrB_free(&inputs->half_vector);
    free(inputs->ids);
}

static GrB_Matrix copy_in_format(GrB_Matrix original, const Format *format) {
    GrB_Matrix A;
    OK(GrB_Matrix_dup(&A, original));
    if (format->prepare)
        format->prepare(A);
    return A;
}

Operands operands_new(const Inputs *inputs, const Format *format, MaskKind mask, OperandKind operand) {
    bool is_few = operand == FEW_OPERAND;
    Operands operands = {.inputs = inputs,
                         .A = copy_in_format(inputs->large, format),
                         .C = new_matrix(GrB_FP64, inputs->n, inputs->n),
                         .u = is_few ? inputs->few_vector : inputs->large_vector,
                         .w = new_vector(GrB_FP64, inputs->n),
                         .count = is_few ? FEW : inputs->side / 2};
    if (is_few)
        OK(GrB_Matrix_dup(&operands.B, inputs->few));
    else
        operands.B = copy_in_format(inputs->large, format);
    OK(GrB_Vector_dup(&operands.v, inputs->large_vector));
    if (mask != NO_MASK) {
        operands.M = mask == HALF_MASK ? inputs->half : inputs->few;
        operands.m = mask == HALF_MASK ? inputs->half_vector : inputs->few_vector;
        operands.descriptor = mask == ALL_BUT_FEW_MASK ? GrB_DESC_SC : GrB_DESC_S;
    }
    return operands;
}

void operands_free(Operands *operands) {
    GrB_free(&operands->A), GrB_free(&operands->B), GrB_free(&operands->C);
    GrB_free(&operands->v), GrB_free(&operands->w);
}
