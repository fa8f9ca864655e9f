// These are the calls that most programs make, in both real types. Only their kernels matter, so each result
// is computed and dropped.
#include "cli/warm.h"

typedef struct {
    GrB_Type type;
    GrB_Semiring plus_times;
    GrB_Monoid sum;
    GrB_BinaryOp plus, times;
    GrB_Index n;
    GrB_Matrix A, C;
    GrB_Vector u, w;
} Workbench;

// Waiting keeps a deferred result from being overwritten unread.
static bool makes_vector(const Workbench *b, GrB_Info status) {
    return succeeds(status) && succeeds(GrB_Vector_wait(b->w, GrB_MATERIALIZE));
}

static bool makes_matrix(const Workbench *b, GrB_Info status) {
    return succeeds(status) && succeeds(GrB_Matrix_wait(b->C, GrB_MATERIALIZE));
}

static bool make_operands(Workbench *b, GrB_Matrix graph) {
    return succeeds(GrB_Matrix_nrows(&b->n, graph)) && succeeds(GrB_Matrix_new(&b->A, b->type, b->n, b->n)) &&
           succeeds(GrB_Matrix_new(&b->C, b->type, b->n, b->n)) &&
           succeeds(GrB_Vector_new(&b->u, b->type, b->n)) && succeeds(GrB_Vector_new(&b->w, b->type, b->n)) &&
           succeeds(GrB_Matrix_select_INT64(b->A, NULL, NULL, GrB_TRIL, graph, 0, NULL));
}

// The vector has one entry at first, and is full at the end.
static bool use_vectors(const Workbench *b) {
    double sum = 0;
    return succeeds(GrB_Vector_setElement_FP64(b->u, 1, b->n - 1)) &&
           makes_vector(b, GrB_vxm(b->w, NULL, NULL, b->plus_times, b->u, b->A, NULL)) &&
           makes_vector(b, GrB_vxm(b->w, b->u, NULL, b->plus_times, b->u, b->A, GrB_DESC_RSC)) &&
           makes_vector(b, GrB_Vector_eWiseAdd_BinaryOp(b->w, NULL, NULL, b->plus, b->w, b->u, NULL)) &&
           makes_vector(b, GrB_Matrix_reduce_Monoid(b->w, NULL, NULL, b->sum, b->A, NULL)) &&
           succeeds(GrB_Vector_assign_FP64(b->u, NULL, NULL, 1, GrB_ALL, b->n, NULL)) &&
           succeeds(GrB_Vector_eWiseAdd_BinaryOp(b->u, NULL, NULL, b->plus, b->u, b->w, NULL)) &&
           makes_vector(b, GrB_mxv(b->w, NULL, NULL, b->plus_times, b->A, b->u, NULL)) &&
           succeeds(GrB_Vector_reduce_FP64(&sum, NULL, b->sum, b->w, NULL));
}

static bool use_matrices(const Workbench *b) {
    return makes_matrix(b, GrB_transpose(b->C, NULL, NULL, b->A, NULL)) &&
           makes_matrix(b, GrB_Matrix_eWiseAdd_BinaryOp(b->C, NULL, NULL, b->plus, b->C, b->A, NULL)) &&
           makes_matrix(b, GrB_Matrix_eWiseMult_BinaryOp(b->C, NULL, NULL, b->times, b->C, b->A, NULL)) &&
           makes_matrix(b, GrB_mxm(b->C, b->A, NULL, b->plus_times, b->A, b->A, GrB_DESC_RST1)) &&
           makes_matrix(b, GrB_mxm(b->C, NULL, NULL, b->plus_times, b->A, b->A, NULL));
}

static bool use_workbench(Workbench b, GrB_Matrix graph) {
    bool done = make_operands(&b, graph) && use_vectors(&b) && use_matrices(&b);
    GrB_Matrix_free(&b.A);
    GrB_Matrix_free(&b.C);
    GrB_Vector_free(&b.u);
    GrB_Vector_free(&b.w);
    return done;
}

#define WORKBENCH(T)                                                                            \
    (Workbench) {                                                                               \
        .type = GrB_##T, .plus_times = GrB_PLUS_TIMES_SEMIRING_##T, .sum = GrB_PLUS_MONOID_##T, \
        .plus = GrB_PLUS_##T, .times = GrB_TIMES_##T                                            \
    }

bool warm_operations(const char *graph) {
    GrB_Matrix A = NULL;
    bool done = io_succeeds(gn_matrix_load(&A, graph, NULL)) && use_workbench(WORKBENCH(FP32), A) &&
                (!gn_device_in_use()->has_fp64 || use_workbench(WORKBENCH(FP64), A));
    GrB_Matrix_free(&A);
    return done;
}
