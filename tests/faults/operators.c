// SuiteSparse's other operators and monoids.
#include "scenario.h"

static void spread(void *z, const void *x, GrB_Index ix, GrB_Index jx, const void *y, GrB_Index iy,
                   GrB_Index jy, const void *theta) {
    *(int32_t *)z =
        *(const int32_t *)x * *(const int32_t *)y + (int32_t)(ix + jx + iy + jy) + *(const int32_t *)theta;
}

static GrB_Info bind_theta(World *w) {
    GxB_IndexBinaryOp unbound = NULL;
    TRY(GxB_IndexBinaryOp_new(&unbound, spread, GrB_INT32, GrB_INT32, GrB_INT32, GrB_INT32, "spread",
                              "void spread(int *z, const int *x, GrB_Index ix, GrB_Index jx, const int *y,"
                              "            GrB_Index iy, GrB_Index jy, const int *theta) {"
                              "    *z = *x * *y + (int)(ix + jx + iy + jy) + *theta; }"));
    GrB_Info status = GxB_BinaryOp_new_IndexOp(&w->own_binary, unbound, w->s);
    GrB_free(&unbound);
    return status;
}

STEP(terminal_new, GxB_Monoid_terminal_new(&w->own_monoid, GrB_MAX_INT32, INT32_MIN, INT32_MAX))
STEP(terminal_get, GrB_get(w->own_monoid, w->t, GxB_MONOID_TERMINAL))
STEP(theta_get, GrB_get(w->own_binary, w->t, GxB_THETA))
STEP(semiring_new, GrB_Semiring_new(&w->own_semiring, w->own_monoid, w->own_binary))
STEP(indexed_add, GrB_eWiseAdd(w->C, w->mask, w->accum, w->own_binary, w->A, w->B, w->desc))
STEP(indexed_kronecker, GrB_kronecker(w->D, NULL, w->accum, w->own_binary, w->A, w->K, NULL))
STEP(indexed_vxm, GrB_vxm(w->w, w->vector_mask, w->accum, w->own_semiring, w->u, w->A, w->desc))
STEP(indexed_mxm, GrB_mxm(w->C, w->mask, w->accum, w->own_semiring, w->A, w->B, w->transposing))
STEP(matrix_select_by_thunk, GxB_select(w->C, w->mask, w->accum, GxB_GT_THUNK, w->A, w->s, w->desc))
STEP(vector_select_nonzero, GxB_select(w->w, w->vector_mask, w->accum, GxB_NONZERO, w->u, NULL, w->desc))
STEP(matrix_power, GrB_apply(w->C, w->mask, w->accum, GxB_POW_INT32, w->A, 2, w->desc))

const Scenario operator_scenarios[] = {
    ALONE(matrix_select_by_thunk, ~) ALONE(vector_select_nonzero, ~) ALONE(matrix_power, ~) //
    {.name = "indexed_add", .steps = {bind_theta, theta_get, indexed_add}},
    {.name = "indexed_kronecker", .steps = {bind_theta, indexed_kronecker}},
    {.name = "indexed_vxm", .steps = {bind_theta, terminal_new, terminal_get, semiring_new, indexed_vxm}},
    {.name = "indexed_mxm", .steps = {bind_theta, terminal_new, semiring_new, indexed_mxm}},
    {0}};
