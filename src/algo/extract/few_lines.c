// The rows of any matrix are at hand, and so are the columns of one with cells. The columns of a CSR matrix
// are the rows of its transpose, which the matrix keeps once it has been made. It is made at the first read
// of a few columns if the program has asked for the matrix to be held by column. Otherwise it is made once
// such reads have lost as much time as it takes, so that they cost at most twice as much as with hindsight.
#include "algo/extract/few_lines.h"

#include "algo/primitives/pattern.h"
#include "core/task/operand.h"
#include "core/task/unmerged.h"

enum { STEPS_TO_TRANSPOSE_ENTRY = 12 };
static const double seconds_per_step = 1e-9;

Selection rows_in_use(Scope *scope, const Storage *csr) {
    if (csr->row_count == 1)
        return selection_of_range(0, 1);
    return csr->rows && csr->rows->count <= csr->entries
               ? selection_of_list(csr->rows, true)
               : selection_of_list(rows_of_entries(scope, csr), false);
}

Storage only_rows(Scope *scope, const Storage *matrix, Selection picks) {
    if (scope_failed(scope))
        return storage_empty(matrix->type, matrix->row_count, matrix->column_count);
    Buffer *list = distinct_picks(scope, picks, matrix->row_count);
    Storage lines = operand_rows(scope, matrix, list);
    return operand_at_rows(scope, &lines, list, matrix->row_count);
}

// The regret is kept with the offsets, so it ends when the pattern changes. Threads may lose each other's
// updates, which only delays the transpose.
static bool has_earned_transpose(const Storage *csr, uint64_t lost_steps) {
    double regret = csr->offsets->regret + seconds_per_step * (double)lost_steps;
    bool has_earned = regret >= seconds_per_step * STEPS_TO_TRANSPOSE_ENTRY * (double)csr->entries;
    csr->offsets->regret = has_earned ? 0 : regret;
    return has_earned;
}

Storage transpose_for_few_columns(Scope *scope, const Storage *matrix, uint64_t lost_steps) {
    if (storage_has_cells(matrix))
        return storage_flipped(*matrix);
    Storage known = operand_known_transpose(scope, matrix);
    if (storage_exists(&known) || !matrix->owner || storage_is_empty(matrix))
        return known;
    return matrix->owner->by_column || has_earned_transpose(matrix, lost_steps)
               ? operand_transposed(scope, matrix)
               : (Storage){0};
}
