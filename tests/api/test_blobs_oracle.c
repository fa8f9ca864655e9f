// Blobs pass from Grapnel to SuiteSparse, which checks them, changes their form, and sends them back.
#include "api/assorted.h"
#include "api/oracle_functions.h"

// SuiteSparse renumbered its options in version 8.
enum { FORMAT_BEFORE_8 = 1, SPARSITY_BEFORE_8 = 32, COMPRESSION_BEFORE_8 = 36 };

typedef struct {
    void *bytes;
    GrB_Index size;
} Bytes;

static bool oracle_is_10;

static void open_both(void) {
    library_start("cpu");
    api_tables_open();
    oracle_is_10 = oracle_address("GxB_Container_new");
    for (int k = 0; k < 3 && !oracle_is_10; k++)
        OK(GrB_set(
            GrB_GLOBAL, 64,
            ((int[]){GxB_ROWINDEX_INTEGER_HINT, GxB_COLINDEX_INTEGER_HINT, GxB_OFFSET_INTEGER_HINT})[k]));
}

static void close_both(void) {
    api_tables_close();
    library_stop();
}

TestSuite(blobs_oracle, .init = open_both, .fini = close_both);

static Bytes our_blob(Dice *dice, GrB_Matrix A) {
    Bytes blob = {0};
    GrB_Descriptor desc = NULL;
    OK(GrB_Descriptor_new(&desc));
    OK(GrB_set(desc, DICE_PICK(dice, assorted_methods), GxB_COMPRESSION));
    OK(GxB_Matrix_serialize(&blob.bytes, &blob.size, A, desc));
    OK(GrB_free(&desc));
    return blob;
}

static void set_their_option(void *function, void *object, int field, int field_before_8, int value) {
    GrB_Info (*set)(void *, int, ...) = function;
    if (set(object, field, value) != GrB_SUCCESS)
        OK(set(object, field_before_8, value));
}

// Frees the blob that it is given.
static Bytes sent_back(Dice *dice, Bytes blob) {
    const ApiTable *oracle = api_table(SIDE_ORACLE);
    GrB_Matrix A = NULL;
    GrB_Descriptor desc = NULL;
    OK(THEIR(GrB_Matrix_deserialize)(&A, NULL, blob.bytes, blob.size));
    OK(THEIR(GxB_Matrix_fprint)(A, "", GxB_SILENT, stderr));
    free(blob.bytes);
    void *set = oracle_address("GxB_Matrix_Option_set");
    set_their_option(set, A, GxB_FORMAT, FORMAT_BEFORE_8, (int)dice_below(dice, 2));
    set_their_option(set, A, GxB_SPARSITY_CONTROL, SPARSITY_BEFORE_8, 1 << dice_below(dice, 4));
    OK(oracle->GrB_Descriptor_new(&desc));
    set_their_option(oracle_address("GxB_Desc_set"), desc, GxB_COMPRESSION, COMPRESSION_BEFORE_8,
                     DICE_PICK(dice, assorted_methods));
    OK(THEIR(GxB_Matrix_serialize)(&blob.bytes, &blob.size, A, desc));
    OK(oracle->GrB_Descriptor_free(&desc));
    OK(oracle->GrB_Matrix_free(&A));
    return blob;
}

static void expect_return(Dice *dice, GrB_Matrix A) {
    GrB_Matrix B = NULL;
    Bytes blob = sent_back(dice, our_blob(dice, A));
    OK(GrB_Matrix_deserialize(&B, NULL, blob.bytes, blob.size));
    (void)GrB_set(A, GxB_BY_ROW, GxB_FORMAT);
    OK(GrB_set(B, GxB_BY_ROW, GxB_FORMAT));
    expect_same_matrix(B, A);
    free(blob.bytes);
    OK(GrB_free(&B));
}

static GrB_Matrix matrix_of_any_form(Dice *dice) {
    const GrB_Type types[] = {GrB_FP32,   GrB_BOOL,  GrB_INT8,   GrB_UINT8, GrB_INT16, GrB_UINT16, GrB_INT32,
                              GrB_UINT32, GrB_INT64, GrB_UINT64, GrB_FP64,  GxB_FC32,  GxB_FC64};
    GrB_Matrix A = assorted_matrix(dice, DICE_PICK(dice, types));
    assorted_form(dice, A);
    return A;
}

Test(blobs_oracle, every_form_comes_back) {
    Dice dice = {15};
    for (int k = 0; k < 1000; k++) {
        GrB_Matrix A = matrix_of_any_form(&dice);
        expect_return(&dice, A);
        OK(GrB_free(&A));
    }
}

Test(blobs_oracle, several_blocks_come_back) {
    enum { ROWS = 431, COLUMNS = 401, CELLS = ROWS * COLUMNS };
    static double array[CELLS];
    Dice dice = {16};
    for (size_t k = 0; k < CELLS; k++)
        array[k] = (double)(k % 997);
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP64, ROWS, COLUMNS));
    OK(gn_matrix_upload(A, array, CELLS, NULL, NULL));
    OK(GrB_Matrix_removeElement(A, 3, 4));
    for (int32_t sparsity = GxB_HYPERSPARSE; sparsity <= GxB_BITMAP; sparsity *= 2) {
        OK(GrB_set(A, sparsity, GxB_SPARSITY_CONTROL));
        expect_return(&dice, A);
    }
    OK(GrB_free(&A));
}

#define EXPECT_SAME_ANSWER(function, Value, field, blob)                           \
    do {                                                                           \
        Value ours[GxB_MAX_NAME_LEN] = {0}, theirs[GxB_MAX_NAME_LEN] = {0};        \
        GrB_Info info = THEIR(function)((blob).bytes, theirs, field, (blob).size); \
        GIVES(info, function((blob).bytes, ours, field, (blob).size));             \
        if (info == GrB_SUCCESS && memcmp(ours, theirs, sizeof ours) != 0)         \
            cr_expect_fail("%s differs in field %d", #function, field);            \
    } while (0)

Test(blobs_oracle, the_fields_of_a_blob_agree) {
    if (!oracle_address("GxB_Serialized_get_INT32"))
        return cr_skip("this oracle cannot read the fields of a blob");
    enum { FIELDS_BEFORE_10 = 10 };
    static const int fields[] = {GrB_NAME,
                                 GrB_EL_TYPE_STRING,
                                 GxB_JIT_C_NAME,
                                 GrB_EL_TYPE_CODE,
                                 GrB_SIZE,
                                 GrB_STORAGE_ORIENTATION_HINT,
                                 GxB_FORMAT,
                                 GxB_SPARSITY_STATUS,
                                 GxB_SPARSITY_CONTROL,
                                 GxB_HYPER_SWITCH,
                                 GxB_ISO,
                                 GxB_OFFSET_INTEGER_BITS,
                                 GxB_ROWINDEX_INTEGER_BITS,
                                 GxB_COLINDEX_INTEGER_BITS,
                                 GxB_OFFSET_INTEGER_HINT,
                                 GxB_ROWINDEX_INTEGER_HINT,
                                 GxB_COLINDEX_INTEGER_HINT};
    Dice dice = {17};
    for (int k = 0; k < 200; k++) {
        GrB_Matrix A = matrix_of_any_form(&dice);
        GrB_Type type = NULL;
        OK(GxB_Matrix_type(&type, A));
        OK(GrB_set(A, "roads", GrB_NAME));
        if (oracle_is_10)
            (void)GrB_set(A, 64, fields[LENGTH_OF(fields) - 1 - dice_below(&dice, 3)]);
        Bytes blob = k % 2 ? our_blob(&dice, A) : sent_back(&dice, our_blob(&dice, A));
        blob.size -= k % 10 == 0;
        for (size_t f = 0; f < (oracle_is_10 ? LENGTH_OF(fields) : FIELDS_BEFORE_10); f++) {
            EXPECT_SAME_ANSWER(GxB_Serialized_get_INT32, int32_t, fields[f], blob);
            // SuiteSparse has two names in C for each complex type, and gives the other here.
            if (fields[f] == GxB_JIT_C_NAME && (type == GxB_FC32 || type == GxB_FC64))
                continue;
            EXPECT_SAME_ANSWER(GxB_Serialized_get_String, char, fields[f], blob);
            EXPECT_SAME_ANSWER(GxB_Serialized_get_SIZE, size_t, fields[f], blob);
        }
        free(blob.bytes);
        OK(GrB_free(&A));
    }
}
