// From a list of entries to the matrix: mirroring, and how repeated edges combine.
#include "io/entry_list.h"
#include "io/graph.h"

// ---- What GraphBLAS has no operator for

static bool comes_before(const double *x, const double *y) {
    return x[0] != y[0] ? x[0] < y[0] : x[1] < y[1];
}

static void least_complex(void *z, const void *x, const void *y) {
    memmove(z, comes_before(y, x) ? y : x, sizeof(GxB_FC64_t));
}

static void greatest_complex(void *z, const void *x, const void *y) {
    memmove(z, comes_before(x, y) ? y : x, sizeof(GxB_FC64_t));
}

// A sum that overflows becomes INT64_MIN or UINT64_MAX, and stays so.
static void checked_signed_sum(void *z, const void *x, const void *y) {
    int64_t so_far = *(const int64_t *)x;
    if (__builtin_add_overflow(so_far, *(const int64_t *)y, (int64_t *)z) || so_far == INT64_MIN)
        *(int64_t *)z = INT64_MIN;
}

static void checked_unsigned_sum(void *z, const void *x, const void *y) {
    if (__builtin_add_overflow(*(const uint64_t *)x, *(const uint64_t *)y, (uint64_t *)z))
        *(uint64_t *)z = UINT64_MAX;
}

static GrB_Info check_sums(GrB_Matrix A, WeightType type, const char *name) {
    int64_t least = 0;
    uint64_t greatest = 0;
    if (type == WEIGHT_INT64)
        IO_TRY(io_relay(GrB_Matrix_reduce_INT64(&least, NULL, GrB_MIN_MONOID_INT64, A, NULL), name));
    if (type == WEIGHT_UINT64)
        IO_TRY(io_relay(GrB_Matrix_reduce_UINT64(&greatest, NULL, GrB_MAX_MONOID_UINT64, A, NULL), name));
    if (least == INT64_MIN || greatest == UINT64_MAX)
        return IO_REFUSE(whole_input(name),
                         "the weights of a repeated edge add up to more than 64 bits hold");
    return GrB_SUCCESS;
}

// ---- The operators of each type

enum { RULES = GN_REPEATS_LAST + 1 };

typedef struct {
    GrB_Type type;
    GrB_UnaryOp mirrors[MIRROR_CONJUGATE + 1];
    GrB_BinaryOp repeats[RULES];
    GxB_binary_function own_repeats[RULES]; // where that is NULL
} WeightAlgebra;

// clang-format off
#define REAL_ALGEBRA(T, plus, own_plus) \
    (WeightAlgebra){GrB_##T, {NULL, GrB_IDENTITY_##T, GrB_AINV_##T}, \
                     {GrB_MIN_##T, GrB_MAX_##T, plus, GrB_FIRST_##T, GrB_SECOND_##T}, {[GN_REPEATS_SUM] = own_plus}}
// clang-format on

static WeightAlgebra algebra_of(WeightType type) {
    switch (type) {
    case WEIGHT_NONE: return REAL_ALGEBRA(BOOL, GrB_LOR, NULL);
    case WEIGHT_INT64: return REAL_ALGEBRA(INT64, NULL, checked_signed_sum);
    case WEIGHT_UINT64: return REAL_ALGEBRA(UINT64, NULL, checked_unsigned_sum);
    case WEIGHT_FP32: return REAL_ALGEBRA(FP32, GrB_PLUS_FP32, NULL);
    case WEIGHT_FP64: return REAL_ALGEBRA(FP64, GrB_PLUS_FP64, NULL);
    default:
        return (WeightAlgebra){GxB_FC64,
                               {NULL, GxB_IDENTITY_FC64, GxB_AINV_FC64, GxB_CONJ_FC64},
                               {NULL, NULL, GxB_PLUS_FC64, GxB_FIRST_FC64, GxB_SECOND_FC64},
                               {least_complex, greatest_complex}};
    }
}

// ---- Changes that the options ask for

static void drop_weights(EntryList *list) {
    for (size_t b = 0; b < list->batch_count; b++) {
        free(list->batches[b].values);
        list->batches[b].values = NULL;
    }
    list->type = WEIGHT_NONE;
    list->mirror = list->mirror == MIRROR_NONE ? MIRROR_NONE : MIRROR_SAME;
}

static bool weigh_one_each(EntryList *list) {
    list->type = WEIGHT_INT64;
    for (size_t b = 0; b < list->batch_count; b++) {
        int64_t *ones = list->batches[b].values = reallocarray(NULL, list->batches[b].count, sizeof *ones);
        if (!ones)
            return false;
        for (size_t k = 0; k < list->batches[b].count; k++)
            ones[k] = 1;
    }
    return true;
}

static void change_as_mirror(WideWeight *weight, WeightType type, MirrorRule mirror) {
    if (type == WEIGHT_INT64)
        weight->int64 = -weight->int64;
    else if (mirror == MIRROR_NEGATED)
        weight->fp64 = -weight->fp64;
    if (type == WEIGHT_FC64)
        weight[1].fp64 = -weight[1].fp64;
}

// The mirror of a skew or Hermitian entry is an edge in its own right, which `undirected` mirrors again.
static bool list_mirrors(EntryList *list) {
    size_t size = weight_size(list->type);
    for (size_t b = 0, count = list->batch_count; b < count; b++) {
        gn_tuple_batch from = list->batches[b];
        gn_tuple_batch to;
        bool has_room = batch_allocate(&to, from.count, list->type);
        for (size_t k = 0; has_room && k < from.count; k++) {
            to.rows[to.count] = from.columns[k];
            to.columns[to.count] = from.rows[k];
            void *weight = (char *)to.values + to.count * size;
            memcpy(weight, (char *)from.values + k * size, size);
            change_as_mirror(weight, list->type, list->mirror);
            to.count += from.rows[k] != from.columns[k]; // the diagonal has no mirror
        }
        if (!has_room || !entry_list_append(list, &to)) {
            batch_free(&to);
            return false;
        }
    }
    return true;
}

static bool apply_options(EntryList *list, const gn_load_options *options) {
    if (options->ignore_weights)
        drop_weights(list);
    if (options->undirected && list->mirror > MIRROR_SAME && !list_mirrors(list))
        return false;
    if (options->undirected)
        list->mirror = MIRROR_SAME;
    return list->type != WEIGHT_NONE || options->repeats != GN_REPEATS_SUM || weigh_one_each(list);
}

GrB_Info entry_list_build(gn_graph *graph, EntryList *list, const gn_load_options *options,
                          const char *name) {
    if (!apply_options(list, options))
        return io_out_of_memory(name);
    WeightAlgebra algebra = algebra_of(list->type);
    GrB_BinaryOp dup = algebra.repeats[options->repeats];
    GrB_BinaryOp own = NULL;
    if (!dup)
        IO_TRY(io_relay(GrB_BinaryOp_new(&own, algebra.own_repeats[options->repeats], algebra.type,
                                         algebra.type, algebra.type),
                        name));
    GrB_Info status = gn_matrix_from_batches(
        &graph->matrix, &graph->info.merged_edges, algebra.type, list->row_count, list->column_count,
        list->batches, list->batch_count, dup ? dup : own, algebra.mirrors[list->mirror]);
    status = io_relay(status, name);
    GrB_BinaryOp_free(&own);
    IO_TRY(status);
    graph->info.is_weighted = list->type != WEIGHT_NONE;
    graph->info.is_undirected = list->mirror == MIRROR_SAME;
    bool has_sums = options->repeats == GN_REPEATS_SUM && graph->info.merged_edges > 0;
    return has_sums ? check_sums(graph->matrix, list->type, name) : GrB_SUCCESS;
}
