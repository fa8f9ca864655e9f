// Failed calls and wrong answers. A failure spoils one measurement and the exit status, and the run goes on.
#ifndef BENCH_CHECK_H
#define BENCH_CHECK_H

#include <stdbool.h>
#include <stddef.h>

// Records the first failure since forget_failure, and returns `condition`. For the main thread only.
bool expect(bool condition, const char *format, ...) __attribute__((format(printf, 2, 3)));
// For calls whose status is 0 on success: those of GraphBLAS and of the CUDA libraries.
bool expect_success(int status, const char *call);
#define CHECK(call) expect_success((int)(call), #call)

// As a share of the terms' magnitudes. Sums differ with their order, and one that adds millions of terms in
// turn rounds the smallest away.
static inline double fp32_sum_tolerance(double terms) {
    return 1e-4 + terms * terms * 0x1p-50;
}

// NULL while all is well.
const char *first_failure(void);
void forget_failure(void);

_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Zeroed, and never NULL.
void *allocate(size_t count, size_t size);

#endif
