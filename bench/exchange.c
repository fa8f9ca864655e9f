#include "exchange.h"

#include "check.h"
#include "device_memory.h"

Tuples tuples_new(GrB_Index count) {
    return (Tuples){.count = count,
                    .rows = allocate(count, sizeof(GrB_Index)),
                    .columns = allocate(count, sizeof(GrB_Index)),
                    .values = allocate(count, sizeof(float))};
}

void tuples_free(Tuples *tuples) {
    free(tuples->rows);
    free(tuples->columns);
    free(tuples->values);
}

void matrix_renew(const Library *grb, GrB_Matrix *A, uint32_t size) {
    CHECK(grb->Matrix_free(A));
    CHECK(grb->Matrix_new(A, grb->FP32, size, size));
}

static GrB_Index *widened(const uint32_t *indices, size_t count) {
    GrB_Index *wide = allocate(count, sizeof(GrB_Index));
#pragma omp parallel for
    for (size_t k = 0; k < count; k++)
        wide[k] = indices[k];
    return wide;
}

GrB_Matrix matrix_on_host(const Library *grb, const Csr *host) {
    GrB_Index size = host->size, entries = host->entries;
    GrB_Index *offsets = widened(host->offsets, size + 1), *columns = widened(host->columns, entries);
    GrB_Matrix A = NULL;
    if (CHECK(grb->Matrix_import_FP32(&A, grb->FP32, size, size, offsets, columns, host->values, size + 1,
                                      entries, entries, GrB_CSR_FORMAT)))
        CHECK(grb->Matrix_wait(A, GrB_MATERIALIZE));
    free(offsets);
    free(columns);
    return A;
}

GrB_Matrix matrix_from_csr(const Library *grb, const Csr *host) {
    GrB_Matrix A = matrix_on_host(grb, host);
    if (library_is_grapnel(grb))
        move_to_forced_device(A);
    return A;
}

static bool in_row_order(const Tuples *tuples, GrB_Index size, GrB_Index width) {
    const GrB_Index *rows = tuples->rows, *columns = tuples->columns;
    GrB_Index misplaced = 0;
#pragma omp parallel for reduction(+ : misplaced)
    for (GrB_Index k = 0; k < tuples->count; k++)
        misplaced += rows[k] >= size || columns[k] >= width ||
                     (k > 0 && rows[k - 1] * width + columns[k - 1] >= rows[k] * width + columns[k]);
    return misplaced == 0;
}

// Takes over the values of the tuples.
static Csr csr_from_tuples(Tuples *tuples, uint32_t size) {
    Csr host = csr_new(size, (uint32_t)tuples->count);
    free(host.values);
    host.values = tuples->values;
    tuples->values = NULL;
    // Entry k begins every row after that of entry k - 1, up to its own.
#pragma omp parallel for
    for (uint32_t k = 0; k <= host.entries; k++) {
        GrB_Index row = k < host.entries ? tuples->rows[k] : size;
        for (GrB_Index i = k > 0 ? tuples->rows[k - 1] + 1 : 0; i <= row; i++)
            host.offsets[i] = k;
        if (k < host.entries)
            host.columns[k] = (uint32_t)tuples->columns[k];
    }
    return host;
}

Csr csr_from_matrix(const Library *grb, GrB_Matrix A) {
    Csr host = {0};
    GrB_Index size = 0, width = 0, count = 0;
    if (!CHECK(grb->Matrix_nrows(&size, A)) || !CHECK(grb->Matrix_ncols(&width, A)) ||
        !CHECK(grb->Matrix_nvals(&count, A)) ||
        !expect(size <= INT32_MAX && width <= INT32_MAX && count <= INT32_MAX,
                "too large for 32-bit indices"))
        return host;
    Tuples tuples = tuples_new(count);
    if (CHECK(grb->Matrix_extractTuples_FP32(tuples.rows, tuples.columns, tuples.values, &tuples.count, A)) &&
        expect(in_row_order(&tuples, size, width), "tuples are out of order or out of range"))
        host = csr_from_tuples(&tuples, (uint32_t)size);
    tuples_free(&tuples);
    return host;
}

void expect_matrix(const Library *grb, GrB_Matrix actual, const Csr *expected) {
    Csr host = csr_from_matrix(grb, actual);
    if (host.offsets)
        expect_equal_csr(&host, expected);
    csr_free(&host);
}

GrB_Vector vector_from_array(const Library *grb, const float *values, uint32_t size) {
    GrB_Index *indices = allocate(size, sizeof(GrB_Index));
#pragma omp parallel for
    for (uint32_t i = 0; i < size; i++)
        indices[i] = i;
    GrB_Vector v = NULL;
    CHECK(grb->Vector_new(&v, grb->FP32, size));
    CHECK(grb->Vector_build_FP32(v, indices, values, size, grb->PLUS_FP32));
    CHECK(grb->Vector_wait(v, GrB_MATERIALIZE));
    free(indices);
    return v;
}

double *array_from_vector(const Library *grb, GrB_Vector v, uint32_t size) {
    GrB_Index count = size, invalid = 0;
    GrB_Index *indices = allocate(size, sizeof(GrB_Index));
    double *values = allocate(size, sizeof(double)), *array = allocate(size, sizeof(double));
    if (!CHECK(grb->Vector_extractTuples_FP64(indices, values, &count, v)))
        count = 0;
#pragma omp parallel for
    for (uint32_t i = 0; i < size; i++)
        array[i] = NAN;
#pragma omp parallel for reduction(+ : invalid)
    for (GrB_Index k = 0; k < count; k++)
        if (indices[k] < size && !isnan(values[k]))
            array[indices[k]] = values[k];
        else
            invalid++;
    expect(invalid == 0, "%" PRIu64 " entries are NaN or out of range", invalid);
    free(indices);
    free(values);
    return array;
}
