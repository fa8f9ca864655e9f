// Functions of the oracle that the table of all tests leaves out, since not every version has them.
#ifndef GRAPNEL_TESTS_ORACLE_FUNCTIONS_H
#define GRAPNEL_TESTS_ORACLE_FUNCTIONS_H

#include <dlfcn.h>

#include "support/api_table.h"

// NULL if it lacks that name. Call a function only after api_tables_open.
static inline void *oracle_address(const char *name) {
    const char *path = getenv("GRAPNEL_TEST_ORACLE");
    void *library = dlopen(path && *path ? path : "libgraphblas.so.7", RTLD_LAZY | RTLD_LOCAL);
    return library ? dlsym(library, name) : NULL;
}

#define THEIR(function) ((__typeof__(function) *)oracle_address(#function))

#endif
