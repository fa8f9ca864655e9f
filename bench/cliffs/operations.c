// The operations of the sweep. Each can be repeated on the same operands at the same cost.
#include "cliffs.h"

// ---- Products

static void mxv(const Operands *o) {
    OK(GrB_mxv(o->w, o->m, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->A, o->u, o->descriptor));
}

static void vxm(const Operands *o) {
    OK(GrB_vxm(o->w, o->m, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->u, o->A, o->descriptor));
}

static void mxm(const Operands *o) {
    OK(GrB_mxm(o->C, o->M, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->B, o->A, o->descriptor));
}

static void mxm_on_the_right(const Operands *o) {
    OK(GrB_mxm(o->C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->A, o->inputs->few, NULL));
}

static void diagonal_times(const Operands *o) {
    OK(GrB_mxm(o->C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->inputs->diagonal, o->A, NULL));
}

static void times_diagonal(const Operands *o) {
    OK(GrB_mxm(o->C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->A, o->inputs->diagonal, NULL));
}

// ---- Entry by entry

static void ewise_add(const Operands *o) {
    OK(GrB_eWiseAdd(o->C, o->M, NULL, GrB_PLUS_FP64, o->A, o->B, o->descriptor));
}

static void ewise_mult(const Operands *o) {
    OK(GrB_eWiseMult(o->C, o->M, NULL, GrB_TIMES_FP64, o->A, o->B, o->descriptor));
}

static void mult_by_transpose(const Operands *o) {
    OK(GrB_eWiseMult(o->C, NULL, NULL, GrB_TIMES_FP64, o->inputs->few, o->A, GrB_DESC_T1));
}

static void apply(const Operands *o) {
    OK(GrB_apply(o->C, o->M, NULL, GrB_AINV_FP64, o->A, o->descriptor));
}

static void select_large(const Operands *o) {
    OK(GrB_select(o->C, o->M, NULL, GrB_VALUEGT_FP64, o->A, 2.0, o->descriptor));
}

static void transpose(const Operands *o) {
    OK(GrB_transpose(o->C, o->M, NULL, o->A, o->descriptor));
}

static void reduce_rows(const Operands *o) {
    OK(GrB_reduce(o->w, o->m, NULL, GrB_PLUS_MONOID_FP64, o->A, o->descriptor));
}

static void reduce_columns(const Operands *o) {
    OK(GrB_reduce(o->w, NULL, NULL, GrB_PLUS_MONOID_FP64, o->A, GrB_DESC_T0));
}

static void vector_mult(const Operands *o) {
    OK(GrB_eWiseMult(o->w, o->m, NULL, GrB_TIMES_FP64, o->v, o->u, o->descriptor));
}

// ---- Reading a part

static void extract_row(const Operands *o) {
    OK(GrB_Col_extract(o->w, NULL, NULL, o->A, GrB_ALL, o->inputs->n, o->inputs->ids[2], GrB_DESC_T0));
}

static void extract_column(const Operands *o) {
    OK(GrB_Col_extract(o->w, NULL, NULL, o->A, GrB_ALL, o->inputs->n, o->inputs->ids[2], NULL));
}

static void extract_block(const Operands *o) {
    OK(GrB_Matrix_resize(o->C, o->count, o->count));
    OK(GrB_extract(o->C, NULL, NULL, o->A, o->inputs->ids, o->count, o->inputs->ids, o->count, NULL));
}

static void extract_elements(const Operands *o) {
    OK(GrB_Vector_resize(o->w, FEW));
    OK(GrB_extract(o->w, NULL, NULL, o->v, o->inputs->ids, FEW, NULL));
}

// ---- Changes in place

static void add_in_place(const Operands *o) {
    OK(GrB_eWiseAdd(o->A, NULL, NULL, GrB_PLUS_FP64, o->A, o->B, NULL));
}

// It takes no mask, since SuiteSparse 9.4.5 crashes when it accumulates a full operand under a sparse one.
static void accumulate(const Operands *o) {
    GrB_Index n = o->inputs->n;
    OK(GrB_assign(o->A, NULL, GrB_PLUS_FP64, o->B, GrB_ALL, n, GrB_ALL, n, NULL));
}

static void assign(const Operands *o) {
    GrB_Index n = o->inputs->n;
    OK(GrB_assign(o->A, o->M, NULL, o->B, GrB_ALL, n, GrB_ALL, n, o->descriptor));
}

static void assign_block(const Operands *o) {
    OK(GrB_assign(o->A, NULL, NULL, 7.0, o->inputs->ids, FEW, o->inputs->ids, FEW, NULL));
}

static void add_to_row(const Operands *o) {
    OK(GrB_Row_assign(o->A, NULL, GrB_PLUS_FP64, o->inputs->few_vector, o->inputs->ids[2], GrB_ALL,
                      o->inputs->n, NULL));
}

static void add_to_column(const Operands *o) {
    OK(GrB_Col_assign(o->A, NULL, GrB_PLUS_FP64, o->inputs->few_vector, GrB_ALL, o->inputs->n,
                      o->inputs->ids[2], NULL));
}

static void replace_row(const Operands *o) {
    OK(GrB_Row_assign(o->A, NULL, NULL, o->inputs->few_vector, o->inputs->ids[2], GrB_ALL, o->inputs->n,
                      NULL));
}

static void overwrite_and_read(const Operands *o) {
    OK(GrB_Matrix_setElement_FP64(o->A, 7, o->inputs->ids[2], 0));
    extract_row(o);
}

static void remove_and_insert(const Operands *o) {
    OK(GrB_Matrix_removeElement(o->A, o->inputs->ids[2], 0));
    matrix_count(o->A);
    OK(GrB_Matrix_setElement_FP64(o->A, 7, o->inputs->ids[2], 0));
}

static void vector_add_in_place(const Operands *o) {
    OK(GrB_eWiseAdd(o->v, NULL, NULL, GrB_PLUS_FP64, o->v, o->u, NULL));
}

static void vector_assign(const Operands *o) {
    OK(GrB_assign(o->v, o->m, NULL, o->u, GrB_ALL, o->inputs->n, o->descriptor));
}

// ---- A small query after each change of the pattern

static void toggle_in_matrix(const Operands *o) {
    GrB_Index row = o->inputs->ids[2];
    double value = 0;
    bool is_stored = GrB_Matrix_extractElement(&value, o->A, row, 0) == GrB_SUCCESS;
    OK(is_stored ? GrB_Matrix_removeElement(o->A, row, 0) : GrB_Matrix_setElement_FP64(o->A, 7, row, 0));
}

static void toggle_in_vector(const Operands *o) {
    double value = 0;
    bool is_stored = GrB_Vector_extractElement(&value, o->v, 0) == GrB_SUCCESS;
    OK(is_stored ? GrB_Vector_removeElement(o->v, 0) : GrB_Vector_setElement_FP64(o->v, 7, 0));
}

static void edit_and_read_row(const Operands *o) {
    toggle_in_matrix(o), extract_row(o);
}

static void edit_and_read_column(const Operands *o) {
    toggle_in_matrix(o), extract_column(o);
}

static void edit_and_vxm(const Operands *o) {
    toggle_in_matrix(o);
    OK(GrB_vxm(o->w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->inputs->few_vector, o->A, NULL));
}

static void edit_and_mult(const Operands *o) {
    toggle_in_matrix(o);
    OK(GrB_eWiseMult(o->C, NULL, NULL, GrB_TIMES_FP64, o->inputs->few, o->A, NULL));
}

static void edit_and_select(const Operands *o) {
    toggle_in_matrix(o);
    OK(GrB_select(o->C, o->inputs->few, NULL, GrB_VALUEGT_FP64, o->A, 2.0, GrB_DESC_RS));
}

static void edit_and_reduce(const Operands *o) {
    toggle_in_matrix(o);
    OK(GrB_reduce(o->w, o->inputs->few_vector, NULL, GrB_PLUS_MONOID_FP64, o->A, GrB_DESC_RS));
}

static void edit_and_read_elements(const Operands *o) {
    toggle_in_vector(o), extract_elements(o);
}

static void edit_mask_and_vxm(const Operands *o) {
    toggle_in_vector(o);
    OK(GrB_vxm(o->w, o->v, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, o->inputs->few_vector, o->A, GrB_DESC_RSC));
}

const Operation operations[] = {
    {"mxv", mxv, IN_W, MATRIX, ROW, ROW},
    {"vxm", vxm, IN_W, MATRIX, ROW, ROW},
    {"mxm", mxm, IN_C, PRODUCT, ROW, ROW},
    {"mxm_on_the_right", mxm_on_the_right, IN_C, ROW, UNUSED, UNUSED},
    {"diagonal_times", diagonal_times, IN_C, MATRIX, UNUSED, UNUSED},
    {"times_diagonal", times_diagonal, IN_C, MATRIX, UNUSED, UNUSED},
    {"ewise_add", ewise_add, IN_C, MATRIX, MATRIX, CONSTANT},
    {"ewise_mult", ewise_mult, IN_C, MATRIX, CONSTANT, CONSTANT},
    {"mult_by_transpose", mult_by_transpose, IN_C, CONSTANT, UNUSED, UNUSED},
    {"apply", apply, IN_C, MATRIX, UNUSED, CONSTANT},
    {"select", select_large, IN_C, MATRIX, UNUSED, CONSTANT},
    {"transpose", transpose, IN_C, MATRIX, UNUSED, CONSTANT},
    {"reduce_rows", reduce_rows, IN_W, MATRIX, UNUSED, ROW},
    {"reduce_columns", reduce_columns, IN_W, MATRIX, UNUSED, UNUSED},
    {"vector_mult", vector_mult, IN_W, VECTOR, CONSTANT, CONSTANT},
    {"extract_row", extract_row, IN_W, ROW, UNUSED, UNUSED},
    {"extract_column", extract_column, IN_W, ROW, UNUSED, UNUSED},
    {"extract_block", extract_block, IN_C, MATRIX, CONSTANT, UNUSED},
    {"extract_elements", extract_elements, IN_W, CONSTANT, UNUSED, UNUSED},
    {"add_in_place", add_in_place, IN_A, MATRIX, CONSTANT, UNUSED},
    {"accumulate", accumulate, IN_A, MATRIX, CONSTANT, UNUSED},
    {"assign", assign, IN_A, MATRIX, UNUSED, CONSTANT},
    {"assign_block", assign_block, IN_A, CONSTANT, UNUSED, UNUSED},
    {"add_to_row", add_to_row, IN_A, CONSTANT, UNUSED, UNUSED},
    {"add_to_column", add_to_column, IN_A, CONSTANT, UNUSED, UNUSED},
    {"replace_row", replace_row, IN_A, ROW, UNUSED, UNUSED},
    {"overwrite_and_read", overwrite_and_read, IN_W, ROW, UNUSED, UNUSED},
    {"remove_and_insert", remove_and_insert, IN_A, CONSTANT, UNUSED, UNUSED},
    {"vector_add_in_place", vector_add_in_place, IN_V, VECTOR, CONSTANT, UNUSED},
    {"vector_assign", vector_assign, IN_V, VECTOR, UNUSED, CONSTANT},
    {"edit_and_read_row", edit_and_read_row, IN_W, ROW, UNUSED, UNUSED},
    {"edit_and_read_column", edit_and_read_column, IN_W, ROW, UNUSED, UNUSED},
    {"edit_and_vxm", edit_and_vxm, IN_W, ROW, UNUSED, UNUSED},
    {"edit_and_mult", edit_and_mult, IN_C, CONSTANT, UNUSED, UNUSED},
    {"edit_and_select", edit_and_select, IN_C, CONSTANT, UNUSED, UNUSED},
    {"edit_and_reduce", edit_and_reduce, IN_W, ROW, UNUSED, UNUSED},
    {"edit_and_read_elements", edit_and_read_elements, IN_W, CONSTANT, UNUSED, UNUSED},
    {"edit_mask_and_vxm", edit_mask_and_vxm, IN_W, ROW, UNUSED, UNUSED},
    {NULL, NULL, IN_C, UNUSED, UNUSED, UNUSED},
};
