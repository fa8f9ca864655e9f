#include "runtime/fixtures.h"

GrB_Matrix band_matrix(GrB_Index n, GrB_Index degree) {
    GrB_Index count = n * degree, *rows = test_allocate(count, sizeof *rows),
              *columns = test_allocate(count, sizeof *columns);
    int32_t *values = test_allocate(count, sizeof *values);
    for (GrB_Index k = 0; k < count; k++) {
        rows[k] = k / degree;
        values[k] = (int32_t)(k % degree) + 1;
        columns[k] = (rows[k] + (GrB_Index)values[k]) % n;
    }
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, n, n));
    OK(GrB_Matrix_build(A, rows, columns, values, count, NULL));
    free(rows);
    free(columns);
    free(values);
    return A;
}

GrB_Vector constant_vector(GrB_Index n, int32_t value) {
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_INT32, n));
    OK(GrB_assign(v, NULL, NULL, value, GrB_ALL, n, NULL));
    return v;
}

int64_t sum_of(GrB_Vector v) {
    int64_t sum = 0;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, v, NULL));
    return sum;
}

const char *redirected_stderr(void) {
    static char text[1 << 14];
    (void)fclose(stderr);
    cr_assert_gt(fread(text, 1, sizeof text - 1, cr_get_redirected_stderr()), 0);
    return text;
}
