// Functions of the oracle that the table of all tests leaves out, since not every version has them.
#ifndef GRAPNEL_TESTS_ORACLE_FUNCTIONS_H
#define GRAPNEL_TESTS_ORACLE_FUNCTIONS_H

#include <dlfcn.h>

#include "support/api_table.h"

// After api_tables_open. NULL if it lacks that name.
static inline void *oracle_address(const char *name) {
    const char *path = getenv("GRAPNEL_TEST_ORACLE");
    void *library = dlopen(path && *path ? path : "libgraphblas.so.7", RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
    return library ? dlsym(library, name) : NULL;
}

#define THEIR(function) ((__typeof__(function) *)oracle_address(#function))

#endif
