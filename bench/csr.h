// Plain host matrices: the inputs of the peers, and the answers that results must match.
#ifndef BENCH_CSR_H
#define BENCH_CSR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `size` sorted rows, and as many columns unless it is a result. Under 2^31 rows and entries, which is what
// cuSPARSE's 32-bit indices hold.
typedef struct {
    uint32_t size;
    uint32_t entries;
    uint32_t *offsets;
    uint32_t *columns;
    float *values;
} Csr;

// Rows that a thread takes at a time: few enough to balance a skewed graph.
enum { ROW_CHUNK = 1024 };

static inline uint32_t csr_row_length(const Csr *A, uint32_t row) {
    return A->offsets[row + 1] - A->offsets[row];
}

// With 32-bit indices, and values of that size.
static inline uint64_t csr_bytes(const Csr *A, size_t value_size) {
    return ((uint64_t)A->size + 1) * sizeof(uint32_t) + A->entries * (sizeof(uint32_t) + value_size);
}

// The order by degree, in which ties go by number.
static inline bool csr_is_lighter(const Csr *A, uint32_t u, uint32_t v) {
    return csr_row_length(A, u) != csr_row_length(A, v) ? csr_row_length(A, u) < csr_row_length(A, v) : u < v;
}

Csr csr_new(uint32_t size, uint32_t entries);
void csr_free(Csr *A);
// Sets the offsets and the number of entries, from the length of row i in offsets[i + 1].
void csr_sum_row_lengths(Csr *A);
Csr csr_transpose(const Csr *A);

// Whether there is an entry at (row, column), and if so its value.
typedef bool (*EntryRule)(float *value, uint64_t seed, uint32_t row, uint32_t column);
// The entries that `rule` gives at the positions of `pattern`.
Csr csr_derive(const Csr *pattern, EntryRule rule, uint64_t seed);
// The rule that keeps every position and gives it random_entry's value.
bool random_values(float *value, uint64_t seed, uint32_t row, uint32_t column);

// Whether to keep A's entry k, which is in that row.
typedef bool (*EntryTest)(const Csr *A, uint32_t row, uint32_t k);
Csr csr_filter(const Csr *A, EntryTest keeps);
// A new array of the rows of a square matrix, from the shortest to the longest.
uint32_t *csr_rows_by_length(const Csr *A);

void expect_equal_csr(const Csr *actual, const Csr *expected);

#endif
