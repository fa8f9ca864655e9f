#include "support/api_table.h"

#include <criterion/criterion.h>
#include <dlfcn.h>

#include "support/arrays.h"

// SuiteSparse renumbered its options in version 8, and each version refuses the other's numbers.
enum { THREADS_BEFORE_8 = 5, SPARSITY_BEFORE_8 = 32, THREADS = 7086, SPARSITY = 7036, JIT_CONTROL = 7029 };
enum { JIT_OFF = 0, SPARSE = 2, SPARSE_OR_HYPERSPARSE = 3 };

#define LINKED_FUNCTION(name) .name = (name),
static ApiTable grapnel_table = {.side = SIDE_GRAPNEL, API_FUNCTIONS(LINKED_FUNCTION)};
static ApiTable oracle_table = {.side = SIDE_ORACLE};

#define FUNCTION_SLOT(name) {#name, &oracle_table.name},
static const struct {
    const char *name;
    void *slot;
} oracle_slots[] = {API_FUNCTIONS(FUNCTION_SLOT)};

static void *oracle;
static GrB_Info (*set_global_option)(int option, ...);
static GrB_Info (*set_matrix_option)(GrB_Matrix A, int option, ...);

static void *oracle_symbol(const char *name) {
    void *address = dlsym(oracle, name);
    if (!address)
        cr_assert_fail("the oracle lacks %s", name);
    return address;
}

static void load_function(void *slot, const char *name) {
    void *address = oracle_symbol(name);
    memcpy(slot, &address, sizeof address);
}

void api_tables_open(void) {
    const char *path = getenv("GRAPNEL_TEST_ORACLE");
    oracle = dlopen(path && *path ? path : "libgraphblas.so.7", RTLD_LAZY | RTLD_LOCAL);
    if (!oracle)
        cr_assert_fail("cannot load SuiteSparse:GraphBLAS: %s", dlerror());
    for (size_t k = 0; k < LENGTH_OF(oracle_slots); k++)
        load_function(oracle_slots[k].slot, oracle_slots[k].name);
    load_function(&set_global_option, "GxB_Global_Option_set");
    load_function(&set_matrix_option, "GxB_Matrix_Option_set");
    grapnel_table.all = GrB_ALL;
    oracle_table.all = oracle_object("GrB_ALL");

    cr_assert_eq(oracle_table.GrB_init(GrB_BLOCKING), GrB_SUCCESS);
    if (set_global_option(THREADS, 1) == GrB_SUCCESS)
        cr_assert_eq(set_global_option(JIT_CONTROL, JIT_OFF), GrB_SUCCESS);
    else
        cr_assert_eq(set_global_option(THREADS_BEFORE_8, 1), GrB_SUCCESS);
}

void api_tables_close(void) {
    cr_assert_eq(oracle_table.GrB_finalize(), GrB_SUCCESS);
}

const ApiTable *api_table(Side side) {
    return side == SIDE_GRAPNEL ? &grapnel_table : &oracle_table;
}

void *oracle_object(const char *name) {
    return *(void **)oracle_symbol(name);
}

void oracle_hold_sparse(void *vector_or_matrix, bool has_huge_side) {
    int formats = has_huge_side ? SPARSE_OR_HYPERSPARSE : SPARSE;
    if (set_matrix_option(vector_or_matrix, SPARSITY, formats) != GrB_SUCCESS &&
        set_matrix_option(vector_or_matrix, SPARSITY_BEFORE_8, formats) != GrB_SUCCESS)
        cr_assert_fail("the oracle refuses sparsity control");
}
