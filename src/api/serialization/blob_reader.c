// This file tells the two kinds of blob apart, and checks the lists and values that are read from either.
#include "api/serialization/blob_reader.h"

#include "api/check.h"
#include "api/transfer/entries.h"
#include "base/threads.h"

GrB_Info blob_open_either(OpenBlob *blob, const void *bytes, uint64_t size) {
    TRY(check_pointer(bytes, "the blob"));
    *blob = (OpenBlob){.bytes = bytes, .is_suitesparse = suitesparse_blob_is_at(bytes, size)};
    TRY(blob->is_suitesparse ? suitesparse_blob_open(&blob->suitesparse, bytes, size)
                             : blob_open(&blob->header, bytes, size));
    blob->facts = blob->is_suitesparse ? blob->suitesparse.facts : blob_facts(bytes, &blob->header);
    return GrB_SUCCESS;
}

void blob_refuse(Scope *scope, const char *what) {
    if (!scope_failed(scope))
        scope->status = FAIL(GrB_INVALID_OBJECT, "the blob's %s", what);
}

void blob_check_largest(Scope *scope, uint64_t largest, uint64_t limit) {
    if (largest >= limit && !scope_failed(scope))
        scope->status =
            FAIL(GrB_INVALID_OBJECT, "the blob has an index of %" PRIu64 " where the limit is %" PRIu64,
                 largest, limit);
}

void blob_copy_list(Scope *scope, Indices to, IndexList from, uint64_t count, uint64_t limit) {
    if (!scope_failed(scope))
        blob_check_largest(scope, list_copy_measuring(list_of_indices(to), from, count), limit);
}

void blob_check_lines(Scope *scope, IndexList offsets, IndexList listed, uint64_t lines, uint64_t entries,
                      uint64_t step) {
    if (list_at(offsets, 0) != 0 || list_at(offsets, lines) != entries ||
        list_first_fall(offsets, lines + 1, step) != NOWHERE)
        blob_refuse(scope, "offsets do not rise from 0 to its number of entries");
    if (listed.data && list_first_fall(listed, lines, 1) != NOWHERE)
        blob_refuse(scope, "listed rows do not rise");
}

void blob_check_columns(Scope *scope, const Storage *csr) {
    if (!rows_are_sorted(scope, csr))
        blob_refuse(scope, "columns do not rise within each row");
}

Storage blob_relisted(Scope *scope, const Storage *csr) {
    if (!csr->rows || rows_are_worth_listing(csr->row_count, csr->entries))
        return *csr;
    return task_run(scope, (Request){.operation = OPERATION_BUILD, .a = entries_as_tuples(scope, csr)});
}

void blob_settle_values(Run values, uint64_t count) {
    blob_order_values(values.data, count, values.type);
    if (values.type->code != TYPE_BOOL)
        return;
    uint8_t *truths = values.data;
#pragma omp parallel for num_threads(threads_for(count / 8))
    for (uint64_t k = 0; k < count; k++)
        truths[k] = truths[k] != 0;
}
