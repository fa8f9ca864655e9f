// The methods of objects, formats, arrays, bytes, and users' own algebra.
#include "scenario.h"

enum { CAPACITY = CELLS + 1 };

static const GrB_Index some_rows[] = {9, 2, 9, 31, 0, 2, 17}, some_columns[] = {4, 30, 4, 0, 1, 3, 17};
static const int32_t some_values[] = {1, 2, 3, 4, 5, 6, 7},
                     cells[CELLS] = {1, 2, 3, [N] = 4, [CELLS - 1] = 5};
enum { SOME = LENGTH_OF(some_values) };

static GrB_Index starts[CAPACITY], indices[CAPACITY], counts[3];
static int32_t values[CAPACITY];

// The answer stands for that many of the values.
static GrB_Info fold(World *w, GrB_Info status, const GrB_Index *count) {
    if (status == GrB_SUCCESS)
        w->answer = 0;
    for (GrB_Index k = 0; status == GrB_SUCCESS && k < *count; k++)
        w->answer += (double)values[k] * (double)(k + 1);
    return status;
}

static GrB_Index *capacity(size_t which) {
    counts[which] = CAPACITY;
    return &counts[which];
}

// These lists fill several staging slots, so they go straight to a device.
static GrB_Info build_from_long_lists(World *w) {
    enum { COUNT = 300 };
    for (GrB_Index k = 0; k < COUNT; k++) {
        starts[k] = k * 7 % N;
        indices[k] = k * k % N;
        values[k] = (int32_t)k;
    }
    return GrB_Matrix_build(w->D, starts, indices, values, COUNT, w->plus);
}

static GrB_Info from_batches(World *w) {
    gn_tuple_batch batch = {malloc(SOME * sizeof(uint32_t)), malloc(SOME * sizeof(uint32_t)), NULL, SOME};
    if (!batch.rows || !batch.columns) {
        free(batch.rows);
        free(batch.columns);
        return FAIL(GrB_OUT_OF_MEMORY, "no memory for a batch");
    }
    for (size_t k = 0; k < SOME; k++) {
        batch.rows[k] = (uint32_t)some_rows[k];
        batch.columns[k] = (uint32_t)some_columns[k];
    }
    return gn_matrix_from_batches(&w->made, NULL, GrB_INT32, N, N, &batch, 1, GrB_PLUS_INT32, GrB_AINV_INT32);
}

static GrB_Info print(World *w) {
    FILE *nowhere = fopen("/dev/null", "we");
    GrB_Info status = GxB_fprint(w->A, GxB_COMPLETE, nowhere);
    if (status == GrB_SUCCESS)
        status = GxB_fprint(w->u, GxB_SHORT, nowhere);
    fclose(nowhere);
    return status;
}

#define AS_INT32(...) GN_LAYOUT(.type = GrB_INT32, __VA_ARGS__)

// clang-format off
#define CALLS(X) \
    X(select_device, gn_device_select(w->device)) \
    X(matrix_new, GrB_Matrix_new(&w->made, w->type, N, N)) \
    X(vector_new, GrB_Vector_new(&w->made_vector, w->type, N)) \
    X(scalar_new, GrB_Scalar_new(&w->made_scalar, w->type)) \
    X(matrix_dup, GrB_Matrix_dup(&w->made, w->A)) \
    X(vector_dup, GrB_Vector_dup(&w->made_vector, w->u)) \
    X(scalar_dup, GrB_Scalar_dup(&w->made_scalar, w->s)) \
    X(matrix_clear, GrB_Matrix_clear(w->C)) \
    X(vector_clear, GrB_Vector_clear(w->w)) \
    X(scalar_clear, GrB_Scalar_clear(w->t)) \
    X(matrix_nvals, GrB_Matrix_nvals(&w->count, w->A)) \
    X(vector_nvals, GrB_Vector_nvals(&w->count, w->u)) \
    X(matrix_resize, GrB_Matrix_resize(w->C, N + 3, N - 5)) \
    X(matrix_resize_huge, GrB_Matrix_resize(w->K, GrB_INDEX_MAX, GrB_INDEX_MAX)) \
    X(vector_resize, GrB_Vector_resize(w->w, N - 5)) \
    X(matrix_set, GrB_Matrix_setElement(w->C, 9, 3, 20)) \
    X(matrix_set_scalar, GrB_Matrix_setElement_Scalar(w->C, w->s, 20, 3)) \
    X(matrix_remove, GrB_Matrix_removeElement(w->C, 0, 0)) \
    X(matrix_get, GrB_Matrix_extractElement_Scalar(w->t, w->A, 3, 0)) \
    X(vector_set, GrB_Vector_setElement(w->w, 9, 20)) \
    X(vector_remove, GrB_Vector_removeElement(w->w, 3)) \
    X(vector_get, GrB_Vector_extractElement_Scalar(w->t, w->u, 3)) \
    X(scalar_set, GrB_Scalar_setElement(w->t, 9)) \
    X(scalar_get, GrB_Scalar_extractElement(&w->answer, w->s)) \
    X(matrix_build, GrB_Matrix_build(w->D, some_rows, some_columns, some_values, SOME, w->plus)) \
    X(matrix_build_long, build_from_long_lists(w)) \
    X(matrix_build_scalar, GxB_Matrix_build_Scalar(w->D, some_rows, some_columns, w->s, SOME)) \
    X(vector_build, GrB_Vector_build(w->twice, some_rows, some_values, SOME, w->plus)) \
    X(vector_build_scalar, GxB_Vector_build_Scalar(w->twice, some_rows, w->s, SOME)) \
    X(matrix_from_batches, from_batches(w)) \
    X(matrix_tuples, fold(w, GrB_Matrix_extractTuples(starts, indices, values, capacity(0), w->A), counts)) \
    X(vector_tuples, fold(w, GrB_Vector_extractTuples(indices, values, capacity(0), w->u), counts)) \
    X(matrix_name, GrB_set(w->A, "a name", GrB_NAME)) \
    X(matrix_field, GrB_get(w->A, w->t, GrB_EL_TYPE_CODE)) \
    X(matrix_usage, GxB_Matrix_memoryUsage(&(size_t){0}, w->A)) \
    X(matrix_print, print(w)) \
    X(to_csr, gn_matrix_convert(w->C, GN_FORMAT_CSR, NULL)) \
    X(to_rows, gn_matrix_convert(w->C, GN_FORMAT_DENSE_BY_ROW, NULL)) \
    X(to_columns, gn_matrix_convert(w->C, GN_FORMAT_DENSE_BY_COLUMN, w->s)) \
    X(matrix_copy, gn_matrix_copy(w->C, w->A, NULL, NULL)) \
    X(view_block, gn_matrix_view_block(&w->made, w->A, 2, 1, 20, 9)) \
    X(view_part, gn_matrix_view_part(&w->made, w->A, GN_PART_LOWER)) \
    X(matrix_upload, gn_matrix_upload(w->C, cells, CELLS, AS_INT32(.format = GN_FORMAT_DENSE_BY_COLUMN, .part = GN_PART_LOWER), NULL)) \
    X(vector_upload, gn_vector_upload(w->w, cells, N, AS_INT32(), NULL)) \
    X(matrix_download, fold(w, gn_matrix_download(values, CELLS, AS_INT32(), w->A, NULL), &(GrB_Index){CELLS})) \
    X(vector_download, fold(w, gn_vector_download(values, N, AS_INT32(), w->u, NULL), &(GrB_Index){N}))
// clang-format on

CALLS(STEP)

STEP(packed_new, gn_matrix_new(&w->tiles[0], w->type, N, N, GN_FORMAT_PACKED_LOWER))
STEP(pack, gn_matrix_copy(w->tiles[0], w->made, w->s, NULL))
STEP(transpose_packed, GrB_transpose(w->C, NULL, NULL, w->tiles[0], NULL))
STEP(set_in_copy, GrB_Matrix_setElement(w->made, 9, 3, 0))

// ---- Import and serialization

static GrB_Info export_as(World *w, GrB_Format format) {
    TRY(GrB_Matrix_exportHint(&(GrB_Format){GrB_CSR_FORMAT}, w->A));
    TRY(GrB_Matrix_exportSize(&counts[0], &counts[1], &counts[2], format, w->A));
    return GrB_Matrix_export(starts, indices, values, &counts[0], &counts[1], &counts[2], format, w->A);
}

static GrB_Info import_as(World *w, GrB_Format format) {
    return GrB_Matrix_import(&w->made, GrB_INT32, N, N, starts, indices, values, counts[0], counts[1],
                             counts[2], format);
}

static char blob[1 << 16];

STEP(export_csr, export_as(w, GrB_CSR_FORMAT))
STEP(import_csr, import_as(w, GrB_CSR_FORMAT))
STEP(export_csc, export_as(w, GrB_CSC_FORMAT))
STEP(import_csc, import_as(w, GrB_CSC_FORMAT))
STEP(export_coo, export_as(w, GrB_COO_FORMAT))
STEP(import_coo, import_as(w, GrB_COO_FORMAT))
STEP(measure, GrB_Matrix_serializeSize(counts, w->A))
STEP(serialize, GrB_Matrix_serialize(blob, counts, w->A))
STEP(deserialize, GrB_Matrix_deserialize(&w->made, NULL, blob, counts[0]))

static bool read_blob(void *to, size_t count, uint64_t position, void *bytes) {
    memcpy(to, (const char *)bytes + position, count);
    return true;
}

STEP(deserialize_from, gn_matrix_deserialize_from(&w->made, NULL, read_blob, blob, counts))

// The blob moves to static memory, so that no trial has to free it.
static GrB_Info compress(World *w, bool is_vector) {
    void *made = NULL;
    TRY(is_vector ? GxB_Vector_serialize(&made, counts, w->u, NULL)
                  : GxB_Matrix_serialize(&made, counts, w->A, NULL));
    memcpy(blob, made, counts[0]);
    free(made);
    return GrB_SUCCESS;
}

STEP(by_column, GrB_set(w->A, GxB_BY_COL, GxB_FORMAT))
STEP(compress_matrix, compress(w, false))
STEP(compress_vector, compress(w, true))
STEP(deserialize_vector, GxB_Vector_deserialize(&w->made_vector, NULL, blob, counts[0], NULL))
STEP(blob_field, GxB_Serialized_get_Scalar(blob, w->t, GxB_SPARSITY_CONTROL, counts[0]))

// ---- Users' algebra

static void negate(void *z, const void *x) {
    *(int32_t *)z = -*(const int32_t *)x;
}

static void add(void *z, const void *x, const void *y) {
    *(int32_t *)z = *(const int32_t *)x + *(const int32_t *)y;
}

static void is_left_of(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y) {
    *(bool *)z = i + (GrB_Index) * (const int32_t *)x < j + (GrB_Index) * (const int32_t *)y;
}

STEP(type_new, GxB_Type_new(&w->own_type, 8, "pair", "typedef struct { int a, b; } pair;"))
STEP(type_name, GrB_set(w->own_type, "a pair", GrB_NAME))
STEP(unary_new, GrB_UnaryOp_new(&w->own_unary, negate, GrB_INT32, GrB_INT32))
STEP(own_apply, GrB_apply(w->C, w->mask, w->accum, w->own_unary, w->A, w->desc))
STEP(indexed_new, GrB_IndexUnaryOp_new(&w->own_indexed, is_left_of, GrB_BOOL, GrB_INT32, GrB_INT32))
STEP(own_select, GrB_select(w->C, w->mask, w->accum, w->own_indexed, w->A, 2, w->desc))
STEP(binary_new, GxB_BinaryOp_new(&w->own_binary, add, GrB_INT32, GrB_INT32, GrB_INT32, "add",
                                  "void add(int *z, const int *x, const int *y) { *z = *x + *y; }"))
STEP(monoid_new, GrB_Monoid_new(&w->own_monoid, w->own_binary, 0))
STEP(semiring_new, GrB_Semiring_new(&w->own_semiring, w->own_monoid, w->own_binary))
STEP(descriptor_new, GrB_Descriptor_new(&w->own_desc))
STEP(descriptor_set, GrB_Descriptor_set(w->own_desc, GrB_INP0, GrB_TRAN))
STEP(own_mxv, GrB_mxv(w->w, w->vector_mask, w->accum, w->own_semiring, w->A, w->u, w->own_desc))
STEP(own_mxm, GrB_mxm(w->C, w->mask, w->accum, w->own_semiring, w->A, w->B, w->desc))

static GrB_Info engage_context(World *w) {
    (void)w;
    GxB_Context context = NULL;
    TRY(GxB_Context_new(&context));
    GrB_Info status = GxB_Context_engage(context);
    GxB_Context_free(&context);
    return status;
}

// The step reads the form, which needs the entries, and then the entries in their order by column.
static GrB_Info read_by_column(World *w) {
    int32_t sparsity = 0, iso = 0;
    GrB_Index rows[CELLS] = {0}, count = CELLS;
    TRY(GrB_set(w->C, GxB_BY_COL, GxB_FORMAT));
    TRY(GrB_set(w->C, GxB_HYPERSPARSE + GxB_SPARSE, GxB_SPARSITY_CONTROL));
    TRY(GrB_set(w->C, true, GxB_ISO));
    TRY(GrB_get(w->C, &sparsity, GxB_SPARSITY_STATUS));
    TRY(GrB_get(w->C, &iso, GxB_ISO));
    TRY(GrB_Matrix_extractTuples_FP64(rows, NULL, NULL, &count, w->C));
    w->answer = 1000 * (2 * sparsity + iso) + (double)rows[1];
    return GrB_SUCCESS;
}

const Scenario object_scenarios[] = {
    CALLS(ALONE) //
    {.name = "packing", .steps = {view_part, packed_new, pack, transpose_packed}},
    {.name = "shared_buffers", .steps = {matrix_dup, set_in_copy}},
    {.name = "through_csr", .steps = {export_csr, import_csr}},
    {.name = "through_csc", .steps = {export_csc, import_csc}},
    {.name = "through_coo", .steps = {export_coo, import_coo}},
    {.name = "through_blob", .steps = {matrix_name, measure, serialize, deserialize}},
    {.name = "through_blob_reader", .steps = {measure, serialize, deserialize_from}},
    {.name = "through_compressed_blob", .steps = {matrix_name, compress_matrix, deserialize, blob_field}},
    {.name = "through_columns_in_blob", .steps = {by_column, compress_matrix, deserialize}},
    {.name = "through_vector_blob", .steps = {compress_vector, deserialize_vector}},
    {.name = "context", .steps = {engage_context}},
    {.name = "form", .steps = {read_by_column}},
    {.name = "own_type", .steps = {type_new, type_name}},
    {.name = "own_apply", .steps = {unary_new, own_apply}},
    {.name = "own_select", .steps = {indexed_new, own_select}},
    {.name = "own_mxv",
     .steps = {binary_new, monoid_new, semiring_new, descriptor_new, descriptor_set, own_mxv}},
    {.name = "own_mxm", .steps = {binary_new, monoid_new, semiring_new, own_mxm}},
    {0}};
