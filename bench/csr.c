#include "csr.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "random.h"

Csr csr_new(uint32_t size, uint32_t entries) {
    return (Csr){.size = size,
                 .entries = entries,
                 .offsets = allocate((size_t)size + 1, sizeof(uint32_t)),
                 .columns = allocate(entries, sizeof(uint32_t)),
                 .values = allocate(entries, sizeof(float))};
}

void csr_free(Csr *A) {
    free(A->offsets);
    free(A->columns);
    free(A->values);
    *A = (Csr){0};
}

void csr_sum_row_lengths(Csr *A) {
    for (uint32_t i = 0; i < A->size; i++)
        A->offsets[i + 1] += A->offsets[i];
    A->entries = A->offsets[A->size];
}

Csr csr_derive(const Csr *pattern, EntryRule rule, uint64_t seed) {
    Csr A = csr_new(pattern->size, pattern->entries);
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t i = 0; i < A.size; i++) {
        float value = 0;
        for (uint32_t k = pattern->offsets[i]; k < pattern->offsets[i + 1]; k++)
            A.offsets[i + 1] += rule(&value, seed, i, pattern->columns[k]);
    }
    csr_sum_row_lengths(&A);
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t i = 0; i < A.size; i++) {
        uint32_t next = A.offsets[i];
        for (uint32_t k = pattern->offsets[i]; k < pattern->offsets[i + 1]; k++) {
            float value = 0;
            if (rule(&value, seed, i, pattern->columns[k])) {
                A.columns[next] = pattern->columns[k];
                A.values[next++] = value;
            }
        }
    }
    return A;
}

bool random_values(float *value, uint64_t seed, uint32_t row, uint32_t column) {
    *value = random_entry(seed, row, column);
    return true;
}

Csr csr_filter(const Csr *A, EntryTest keeps) {
    Csr kept = csr_new(A->size, A->entries);
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t i = 0; i < A->size; i++)
        for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1]; k++)
            kept.offsets[i + 1] += keeps(A, i, k);
    csr_sum_row_lengths(&kept);
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t i = 0; i < A->size; i++)
        for (uint32_t k = A->offsets[i], next = kept.offsets[i]; k < A->offsets[i + 1]; k++)
            if (keeps(A, i, k)) {
                kept.columns[next] = A->columns[k];
                kept.values[next++] = A->values[k];
            }
    return kept;
}

// Each thread reads all the entries and takes those of its own columns, so rows come out sorted.
Csr csr_transpose(const Csr *A) {
    Csr T = csr_new(A->size, A->entries);
    uint32_t *filled = allocate(A->size, sizeof(uint32_t));
#pragma omp parallel
    {
        uint32_t width = A->size / (uint32_t)omp_get_num_threads() + 1;
        uint32_t first = width * (uint32_t)omp_get_thread_num();
        for (uint32_t k = 0; k < A->entries; k++)
            if (A->columns[k] - first < width)
                T.offsets[A->columns[k] + 1]++;
#pragma omp barrier
#pragma omp single
        csr_sum_row_lengths(&T);
        for (uint32_t i = 0; i < A->size; i++)
            for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1]; k++)
                if (A->columns[k] - first < width) {
                    uint32_t place = T.offsets[A->columns[k]] + filled[A->columns[k]]++;
                    T.columns[place] = i;
                    T.values[place] = A->values[k];
                }
    }
    free(filled);
    return T;
}

uint32_t *csr_rows_by_length(const Csr *A) {
    uint32_t *starts = allocate((size_t)A->size + 2, sizeof(uint32_t));
    uint32_t *rows = allocate(A->size, sizeof(uint32_t));
    for (uint32_t i = 0; i < A->size; i++)
        starts[csr_row_length(A, i) + 1]++;
    for (uint32_t length = 0; length < A->size; length++)
        starts[length + 1] += starts[length];
    for (uint32_t i = 0; i < A->size; i++)
        rows[starts[csr_row_length(A, i)]++] = i;
    free(starts);
    return rows;
}

void expect_equal_csr(const Csr *actual, const Csr *expected) {
    if (!expect(actual->size == expected->size && actual->entries == expected->entries,
                "%u rows and %u entries, not %u and %u", actual->size, actual->entries, expected->size,
                expected->entries))
        return;
    expect(memcmp(actual->offsets, expected->offsets, (actual->size + 1) * sizeof(uint32_t)) == 0,
           "the rows have the wrong lengths");
    uint32_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)
    for (uint32_t k = 0; k < actual->entries; k++)
        wrong += actual->columns[k] != expected->columns[k] || actual->values[k] != expected->values[k];
    expect(wrong == 0, "%u of %u entries are wrong", wrong, actual->entries);
}
