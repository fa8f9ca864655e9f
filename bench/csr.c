#include "csr.h"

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

Csr csr_derive(const Csr *pattern, EntryRule rule, uint64_t seed) {
    Csr A = csr_new(pattern->size, pattern->entries);
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t i = 0; i < A.size; i++) {
        float value = 0;
        for (uint32_t k = pattern->offsets[i]; k < pattern->offsets[i + 1]; k++)
            A.offsets[i + 1] += rule(&value, seed, i, pattern->columns[k]);
    }
    for (uint32_t i = 0; i < A.size; i++)
        A.offsets[i + 1] += A.offsets[i];
    A.entries = A.offsets[A.size];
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
