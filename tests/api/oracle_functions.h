// Functions of the oracle that the table of all tests leaves out, since not every version has them.
#ifndef GRAPNEL_TESTS_ORACLE_FUNCTIONS_H
#define GRAPNEL_TESTS_ORACLE_FUNCTIONS_H

#include <criterion/criterion.h>
#include <dlfcn.h>

#include "support/api_table.h"

// NULL if it lacks that name. Call a function only after api_tables_open.
static inline void *oracle_address(const char *name) {
    const char *path = getenv("GRAPNEL_TEST_ORACLE");
    void *library = dlopen(path && *path ? path : "libgraphblas.so.7", RTLD_LAZY | RTLD_LOCAL);
    return library ? dlsym(library, name) : NULL;
}

// Skips the test if the oracle is older than 9. This is not for a suite's .init, whose .fini would not run.
static inline void require_oracle_with_fields(void) {
    cr_assert_not_null(oracle_address("GrB_init"), "cannot load SuiteSparse:GraphBLAS");
    if (!oracle_address("GrB_GLOBAL")) {
        // Criterion shows a skip only when it is verbose, and takes a warning for a failure.
        fputs("[SKIP] this comparison needs SuiteSparse 9 in GRAPNEL_TEST_ORACLE\n", stderr);
        cr_skip_test("the oracle lacks get and set");
    }
}

#define THEIR(function) ((__typeof__(function) *)oracle_address(#function))

#endif
