// This makes a matrix from batches of tuples, which the caller gives to the library.
#include "algo/build/buckets.h"
#include "api/objects/container.h"

typedef struct {
    bool has_tuples, has_values;
} Contents;

static GrB_Info check_batches(Contents *contents, const Batches *input) {
    for (size_t b = 0; b < input->count; b++) {
        const gn_tuple_batch *batch = &input->batches[b];
        if (batch->count == 0)
            continue;
        TRY(check_pointer(batch->rows, "a batch's list of rows"));
        TRY(check_pointer(batch->columns, "a batch's list of columns"));
        if (contents->has_tuples && contents->has_values != (batch->values != NULL))
            return FAIL(GrB_INVALID_VALUE, "some batches have values and some have none");
        *contents = (Contents){.has_tuples = true, .has_values = batch->values != NULL};
    }
    return GrB_SUCCESS;
}

static GrB_Info take_operator(Function *f, const Operator *op, const Type *type, const char *what) {
    *f = op->function;
    if (function_reads_indices(f))
        return FAIL(GrB_DOMAIN_MISMATCH, "%s cannot be a positional operator", what);
    TRY(check_operands(f, type, type));
    return check_cast(f->z, type, what);
}

static GrB_Info take_operators(Batches *input, Storage shape, GrB_BinaryOp dup, GrB_UnaryOp mirror) {
    TRY(check_handle(dup, KIND_BINARY_OP, "dup"));
    TRY(take_operator(&input->dup, &dup->base, shape.type, "dup"));
    TRY(check_optional(mirror, KIND_UNARY_OP, "the mirror"));
    if (!mirror)
        return GrB_SUCCESS;
    TRY(check_square(shape.row_count, shape.column_count));
    return take_operator(&input->mirror, &mirror->base, shape.type, "the mirror");
}

static GrB_Info from_batches(GrB_Matrix *A, uint64_t *repeats, Storage shape, Batches *input,
                             GrB_BinaryOp dup, GrB_UnaryOp mirror) {
    Contents contents = {0};
    TRY(check_new_container(A, shape.type, shape.row_count, shape.column_count));
    TRY(check_not_recording());
    if (greater(shape.row_count, shape.column_count) > (uint64_t)UINT32_MAX + 1)
        return FAIL(GrB_INVALID_VALUE, "batches cannot fill a dimension above 2^32");
    TRY(take_operators(input, shape, dup, mirror));
    TRY(check_batches(&contents, input));
    Scope scope = {0};
    if (contents.has_tuples && !contents.has_values) {
        TRY(check_cast(BUILTIN(BOOL), shape.type, "the 1 that stands for missing values"));
        shape.iso = true;
        shape.values = scope_constant(&scope, shape.type, 1, 1, &(bool){true}, BUILTIN(BOOL)).values;
    }
    Storage storage = contents.has_tuples ? csr_of_batches(&scope, shape, input, repeats) : shape;
    Matrix *matrix = container_of(&scope, A, KIND_MATRIX, &storage);
    // A cell and its mirror image have got the same values in the same order.
    if (matrix && mirror)
        matrix->symmetric = !contents.has_values || mirror_is_identity(&input->mirror, shape.type);
    return scope_close(&scope);
}

GrB_Info gn_matrix_from_batches(GrB_Matrix *A, uint64_t *repeats, GrB_Type type, GrB_Index rows,
                                GrB_Index columns, gn_tuple_batch *batches, size_t batch_count,
                                GrB_BinaryOp dup, GrB_UnaryOp mirror) {
    Batches input = {.batches = batches, .count = batches ? batch_count : 0};
    uint64_t repeated = 0;
    GrB_Info status =
        batches || batch_count == 0 ? GrB_SUCCESS : check_pointer(batches, "the list of batches");
    if (status == GrB_SUCCESS)
        status = from_batches(A, &repeated, storage_empty(type, rows, columns), &input, dup, mirror);
    batches_free(&input);
    if (repeats)
        *repeats = repeated;
    return status_in(__func__, status);
}
