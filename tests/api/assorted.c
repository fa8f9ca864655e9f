#include "api/assorted.h"

static void set_cells(Dice *dice, GrB_Matrix A, GrB_Index rows, GrB_Index columns, gn_format format) {
    static const unsigned densities[] = {0, 1, 10, 60, 100, 100};
    bool is_packed = format == GN_FORMAT_PACKED_LOWER || format == GN_FORMAT_PACKED_UPPER,
         is_iso = dice_percent(dice, 30);
    unsigned density = is_packed ? 100 : DICE_PICK(dice, densities);
    GrB_Index *i = calloc(rows * columns + 1, sizeof *i), *j = calloc(rows * columns + 1, sizeof *j),
              count = 0;
    double *values = calloc(rows * columns + 1, sizeof *values);
    for (GrB_Index cell = 0; cell < rows * columns; cell++) {
        i[count] = cell / columns;
        j[count] = cell % columns;
        values[count] = is_iso ? 7 : (double)dice_below(dice, 100);
        bool is_inside =
            !is_packed || (format == GN_FORMAT_PACKED_LOWER ? i[count] >= j[count] : i[count] <= j[count]);
        count += is_inside && dice_percent(dice, density);
    }
    OK(GrB_Matrix_build_FP64(A, i, j, values, count, NULL));
    free(i);
    free(j);
    free(values);
}

GrB_Matrix assorted_matrix(Dice *dice, GrB_Type type) {
    static const GrB_Index sides[] = {0, 1, 2, 7, 8, 33, 70};
    gn_format format = (gn_format)dice_below(dice, GN_FORMAT_PACKED_UPPER + 1);
    GrB_Index rows = DICE_PICK(dice, sides);
    GrB_Index columns =
        format >= GN_FORMAT_PACKED_LOWER || dice_percent(dice, 30) ? rows : DICE_PICK(dice, sides);
    GrB_Matrix A = NULL, view = NULL;
    OK(gn_matrix_new(&A, type, rows, columns, format));
    set_cells(dice, A, rows, columns, format);
    if (rows * columns > 0 && dice_percent(dice, 20))
        OK(GrB_Matrix_setElement_FP64(A, 3, dice_below(dice, rows), dice_below(dice, columns)));
    GrB_Index top = dice_below(dice, rows), left = dice_below(dice, columns);
    if (dice_percent(dice, 20))
        OK(gn_matrix_view_block(&view, A, top, left, dice_below(dice, rows - top + 1),
                                dice_below(dice, columns - left + 1)));
    else if (dice_percent(dice, 25))
        OK(gn_matrix_view_part(&view, A, (gn_part)dice_below(dice, GN_PART_DIAGONAL + 1)));
    if (view)
        OK(GrB_free(&A));
    return view ? view : A;
}

void assorted_form(Dice *dice, GrB_Matrix A) {
    (void)GrB_set(A, 1 + (int32_t)dice_below(dice, GxB_AUTO_SPARSITY), GxB_SPARSITY_CONTROL);
    (void)GrB_set(A, (int32_t)dice_below(dice, 2), GxB_FORMAT);
}

const int32_t assorted_methods[] = {GxB_COMPRESSION_DEFAULT,  GxB_COMPRESSION_NONE,
                                    GxB_COMPRESSION_LZ4,      GxB_COMPRESSION_LZ4HC + 2,
                                    GxB_COMPRESSION_ZSTD + 3, GxB_COMPRESSION_ZSTD + 99};

typedef struct {
    GrB_Type type;
    GrB_Index rows, columns, count, *i, *j;
    GxB_FC64_t *values;
} Contents;

static Contents contents_of(GrB_Matrix A) {
    Contents c = {0};
    OK(GxB_Matrix_type(&c.type, A));
    OK(GrB_Matrix_nrows(&c.rows, A));
    OK(GrB_Matrix_ncols(&c.columns, A));
    OK(GrB_Matrix_nvals(&c.count, A));
    c.i = calloc(c.count + 1, sizeof *c.i);
    c.j = calloc(c.count + 1, sizeof *c.j);
    c.values = calloc(c.count + 1, sizeof *c.values);
    OK(GrB_Matrix_extractTuples(c.i, c.j, c.values, &c.count, A));
    return c;
}

void expect_same_matrix(GrB_Matrix actual, GrB_Matrix expected) {
    Contents both[] = {contents_of(actual), contents_of(expected)}, a = both[0], e = both[1];
    bool is_same = a.type == e.type && a.rows == e.rows && a.columns == e.columns && a.count == e.count;
    for (GrB_Index k = 0; is_same && k < e.count; k++)
        is_same = a.i[k] == e.i[k] && a.j[k] == e.j[k] && a.values[k] == e.values[k];
    for (size_t k = 0; k < LENGTH_OF(both); k++) {
        free(both[k].i);
        free(both[k].j);
        free(both[k].values);
    }
    if (is_same)
        return;
    OK(GxB_fprint(actual, GxB_SHORT, stderr));
    OK(GxB_fprint(expected, GxB_SHORT, stderr));
    cr_assert_fail("the matrices differ");
}

char *blob_of_matrix(GrB_Index *size, GrB_Matrix A) {
    GrB_Index promised = 0;
    OK(GrB_Matrix_serializeSize(&promised, A));
    char *blob = malloc(promised);
    memset(blob, 0xa5, promised);
    *size = promised;
    OK(GrB_Matrix_serialize(blob, size, A));
    if (*size != promised)
        cr_assert_fail("%" PRIu64 " bytes were promised, and %" PRIu64 " written", promised, *size);
    return blob;
}
