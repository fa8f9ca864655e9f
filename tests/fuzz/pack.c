// Whatever a container or a pack is given, it is either refused and left with the caller, or makes a valid
// matrix. The input's first bytes are the format, the flags, the rows, the columns, the entries and the
// length of each of the five arrays. The rest are the arrays' elements, a byte for each.
#include "fuzz/contents.h"

enum { FORMAT, FLAGS, ROWS, COLUMNS, ENTRIES, LENGTHS, ARRAYS = 5, HEADER = LENGTHS + ARRAYS, LIMIT = 40 };
enum { BY_COLUMN = 1, ISO = 2, JUMBLED = 4, SECURE = 8, WIDE = 16, THROUGH_PACK = 32 };

// Digits stand for themselves, so that inputs can be written by hand.
static uint8_t take(FuzzInput *input) {
    if (input->size == 0)
        return 0;
    input->size--;
    return (uint8_t)(*input->begin++ - '0');
}

static void fill(GrB_Vector v, GrB_Type type, GrB_Index length, FuzzInput *input) {
    size_t size = type == GrB_INT8 ? 1 : type == GrB_INT32 ? 4 : 8;
    void *array = fuzz_copy((FuzzInput){0}, length * size);
    MUST(GxB_Vector_load(v, &array, type, length, length * size, GrB_DEFAULT, NULL));
    for (GrB_Index k = 0; k < length; k++)
        MUST(GrB_Vector_setElement_INT8(v, (int8_t)take(input), k));
}

static GrB_Info pack_as_hypersparse(GrB_Matrix *A, GxB_Container c, GrB_Descriptor desc) {
    GrB_Vector vectors[] = {c->p, c->h, c->i, c->x};
    void *arrays[4];
    uint64_t lengths[4], sizes[4];
    for (size_t k = 0; k < 4; k++)
        MUST(GxB_Vector_unload(vectors[k], &arrays[k], &(GrB_Type){0}, &lengths[k], &sizes[k], &(int){0},
                               NULL));
    GrB_Index *offsets = arrays[0], *lines = arrays[1], *indices = arrays[2];
    MUST(GrB_Matrix_free(A));
    GrB_Info status =
        (c->orientation == GrB_COLMAJOR ? GxB_Matrix_import_HyperCSC : GxB_Matrix_import_HyperCSR)(
            A, GrB_INT8, c->nrows, c->ncols, &offsets, &lines, &indices, &arrays[3], sizes[0], sizes[1],
            sizes[2], sizes[3], c->iso, lengths[1], c->jumbled, desc);
    REQUIRE((status == GrB_SUCCESS) == !offsets && !offsets == !arrays[3]);
    free(offsets);
    free(lines);
    free(indices);
    free(arrays[3]);
    return status;
}

static void require_round_trip(GrB_Matrix A, GxB_Container container) {
    MUST(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    MatrixContents contents = matrix_contents(A);
    MUST(GxB_unload_Matrix_into_Container(A, container, NULL));
    MUST(GxB_load_Matrix_from_Container(A, container, NULL));
    MUST(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    require_contents(A, &contents);
    free(contents.entries);
}

bool fuzz_pack(FuzzInput input) {
    uint8_t header[HEADER];
    for (size_t k = 0; k < HEADER; k++)
        header[k] = k == FLAGS ? take(&input) : take(&input) % LIMIT;
    GxB_Container c = NULL;
    GrB_Matrix A = NULL;
    GrB_Descriptor desc = NULL;
    MUST(GxB_Container_new(&c));
    MUST(GrB_Matrix_new(&A, GrB_BOOL, 1, 1));
    MUST(GrB_Descriptor_new(&desc));
    if (header[FLAGS] & SECURE)
        MUST(GrB_Descriptor_set_INT32(desc, GxB_SECURE_IMPORT, GxB_IMPORT));
    c->format = header[FORMAT];
    c->orientation = header[FLAGS] & BY_COLUMN ? GrB_COLMAJOR : GrB_ROWMAJOR;
    c->iso = header[FLAGS] & ISO;
    c->jumbled = header[FLAGS] & JUMBLED;
    c->nrows = header[ROWS];
    c->ncols = header[COLUMNS];
    c->nvals = header[ENTRIES];
    GrB_Type index_type = header[FLAGS] & WIDE ? GrB_INT64 : GrB_INT32;
    GrB_Vector vectors[ARRAYS] = {c->p, c->h, c->b, c->i, c->x};
    for (size_t k = 0; k < ARRAYS; k++)
        fill(vectors[k], vectors[k] == c->b || vectors[k] == c->x ? GrB_INT8 : index_type,
             header[LENGTHS + k], &input);
    GrB_Info status = header[FLAGS] & THROUGH_PACK ? pack_as_hypersparse(&A, c, desc)
                                                   : GxB_load_Matrix_from_Container(A, c, desc);
    if (status == GrB_SUCCESS)
        require_round_trip(A, c);
    else
        REQUIRE(status != GrB_OUT_OF_MEMORY &&
                strlen(gn_last_error()) > strlen("GxB_load_Matrix_from_Container: "));
    MUST(GrB_Descriptor_free(&desc));
    MUST(GrB_Matrix_free(&A));
    MUST(GxB_Container_free(&c));
    return status == GrB_SUCCESS;
}
