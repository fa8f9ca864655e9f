// Under a sparse mask that allows a few short rows, each sum is one dot product of a row with u. The work is
// too little for threads or typed loops to matter, so this has neither, and makes no array of the result's
// length. Sums are taken from the left, so it serves any operator.
#include "algo/mxv/mxv.h"

#include "algo/mxv/semiring.h"

// Beyond this many products, copying the rows out for a typed loop is quicker.
enum { MOST_PRODUCTS = 256 };

// Returns false if the row meets no entry of u.
static bool sum_row(const Product *p, void *sum, uint64_t row) {
    Range entries = pattern_positions(p->matrix, row);
    bool exists = false;
    for (uint64_t k = entries.begin; k < entries.end; k++) {
        uint64_t column = index_at(p->matrix.columns, k), in_u = pattern_find(p->u, 0, column);
        if (!pattern_holds(p->u, in_u))
            continue;
        Slot term;
        semiring_multiply(ANY_SEMIRING, p, exists ? &term : sum, k, in_u, row, column);
        if (exists)
            semiring_add(ANY_SEMIRING, p, sum, &term);
        exists = true;
        if (semiring_is_final(ANY_SEMIRING, p, sum))
            break;
    }
    return exists;
}

static Result run(Scope *scope, const Request *request) {
    const Storage *mask = &request->mask.storage;
    Storage matrix = mxv_matrix_as_read(request, &request->a), sorted = operand_sorted(scope, &request->b);
    Storage u = mxv_vector_as_read(request, &sorted),
            w = mxv_result(scope, request, FORMAT_CSR, mask->entries);
    w.columns = scope_indices(scope, mask->entries, w.column_count);
    Product product = product_on_host(scope, request, &matrix, &u, &request->mask);
    Indices columns = host_write_indices(scope, w.columns);
    char *sums = w.iso ? NULL : host_write(scope, w.values);
    if (scope_failed(scope))
        return (Result){0};
    uint64_t count = 0;
    for (uint64_t k = 0; k < mask->entries; k++) {
        uint64_t row = index_at(product.mask.pattern.columns, k);
        Slot unused;
        if (mask_allows(product.mask, k) &&
            sum_row(&product, sums ? sums + count * product.size : (char *)&unused, row))
            index_set(columns, count++, row);
    }
    storage_set_count(&w, count);
    w.offsets = offsets_of_rows(scope, NULL, count, 1);
    w.unsorted = mask->unsorted;
    storage_simplify(&w);
    return masked_result_of(w);
}

static double expected_products(const Request *request) {
    double length = (double)request->a.entries / (double)storage_lines(&request->a);
    return (double)request->mask.storage.entries * (1 + length);
}

bool mxv_takes_dot_products(const Request *request) {
    const Storage *a = &request->a, *mask = &request->mask.storage;
    return mask->columns && !request->mask.complement && !request->transpose_a && a->columns &&
           (!a->unsorted || function_commutes(&request->add)) && expected_products(request) <= MOST_PRODUCTS;
}

static Cost cost(const Request *request) {
    return (Cost){.gathers = 2 * expected_products(request), .launches = 1};
}

const Implementation mxv_dot_cpu = {
    .name = "mxv_dot_cpu",
    .description = "One dot product for each entry of a small sparse mask",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = mxv_takes_dot_products,
    .cost = cost,
    .run = run,
};
