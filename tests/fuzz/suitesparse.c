// The readers get the input as one of SuiteSparse's blobs, whose stated size is mended to reach the other
// checks.
#include "api/serialization/byte_order.h"
#include "fuzz/contents.h"

enum { FIXED_BYTES = 160, VALUE_SIZE_AT = 56 };

// What opens is written again, and opens as the same.
static void pass_through_writer(GrB_Matrix A) {
    MatrixContents contents = matrix_contents(A);
    GrB_Matrix B = NULL;
    GrB_Index size = 0;
    void *blob = NULL;
    GrB_Info status = contents.entries ? GxB_Matrix_serialize(&blob, &size, A, NULL) : GrB_OUT_OF_MEMORY;
    if (status == GrB_SUCCESS)
        status = GxB_Matrix_deserialize(&B, contents.type, blob, size, NULL);
    REQUIRE(status == GrB_SUCCESS || status == GrB_OUT_OF_MEMORY);
    if (B)
        require_contents(B, &contents);
    MUST(GrB_Matrix_free(&B));
    free(blob);
    free(contents.entries);
}

static void require_same_as_vector(GrB_Matrix A, GrB_Type type, FuzzInput blob) {
    GrB_Vector v = NULL;
    GrB_Index columns = 0, counts[2] = {0};
    MUST(GrB_Matrix_ncols(&columns, A));
    GrB_Info status = GxB_Vector_deserialize(&v, type, blob.begin, blob.size, NULL);
    REQUIRE(status == (columns == 1 ? GrB_SUCCESS : GrB_DIMENSION_MISMATCH) || status == GrB_OUT_OF_MEMORY);
    if (!v)
        return;
    MUST(GrB_Matrix_nvals(&counts[0], A));
    MUST(GrB_Vector_nvals(&counts[1], v));
    REQUIRE(counts[0] == counts[1]);
    MUST(GrB_Vector_free(&v));
}

// Returns NULL unless the blob has a sound header, and a user-defined type of a size that the library takes.
static GrB_Type type_for(FuzzInput blob) {
    GrB_Type type = NULL;
    char name[GxB_MAX_NAME_LEN];
    int32_t code = 0;
    if (GxB_deserialize_type_name(name, blob.begin, blob.size) != GrB_SUCCESS)
        return NULL;
    MUST(GxB_Serialized_get_INT32(blob.begin, &code, GrB_EL_TYPE_CODE, blob.size));
    if (code == GrB_UDT_CODE)
        (void)GrB_Type_new(&type, word_load(blob.begin + VALUE_SIZE_AT, 8, true));
    return type;
}

bool fuzz_suitesparse(FuzzInput input) {
    size_t size = input.size > FIXED_BYTES ? input.size : FIXED_BYTES;
    uint8_t *bytes = fuzz_copy(input, size);
    word_store(bytes, 8, true, size);
    FuzzInput blob = {bytes, size};
    GrB_Type type = type_for(blob);
    GrB_Matrix A = NULL;
    GrB_Info status = GrB_Matrix_deserialize(&A, type, bytes, size);
    if (status == GrB_SUCCESS) {
        require_same_as_vector(A, type, blob);
        pass_through_writer(A);
    } else {
        REQUIRE(!A && (status == GrB_INVALID_OBJECT || status == GrB_DOMAIN_MISMATCH ||
                       status == GrB_OUT_OF_MEMORY));
        REQUIRE(strlen(gn_last_error()) > strlen("GrB_Matrix_deserialize: "));
    }
    MUST(GrB_Matrix_free(&A));
    MUST(GrB_Type_free(&type));
    free(bytes);
    return status == GrB_SUCCESS;
}
