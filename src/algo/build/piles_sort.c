// A radix sort of each pile's positions, from the least significant digit, after which its entries move once.
#include "algo/build/piles.h"

#include "algo/primitives/primitives.h"
#include "base/memory.h"
#include "base/threads.h"

enum { LEAST_DIGIT_BITS = 4, MOST_DIGIT_BITS = 11 };

typedef struct {
    const Piles *piles;
    uint64_t first, count; // the pile's stretch of the arrays
    uint64_t *order;       // positions in the arrays
    void *spare;           // room for as many positions or values
} Sorting;

INLINE uint64_t cell_at(const Piles *piles, uint64_t position) {
    return (uint64_t)piles->low_rows[position] << 32 | index_at(piles->columns, position);
}

static bool is_in_order(const Sorting *sorting) {
    for (uint64_t k = 1; k < sorting->count; k++)
        if (cell_at(sorting->piles, sorting->order[k - 1]) > cell_at(sorting->piles, sorting->order[k]))
            return false;
    return true;
}

INLINE uint64_t digit_at(const Piles *piles, uint64_t position, bool of_row, unsigned shift, unsigned bits) {
    return (of_row ? piles->low_rows[position] : index_at(piles->columns, position)) >> shift &
           ((1U << bits) - 1);
}

INLINE void sort_by_digit(Sorting *sorting, bool of_row, unsigned shift, unsigned bits) {
    const Piles piles = *sorting->piles;
    uint64_t next[1 << MOST_DIGIT_BITS], *from = sorting->order, *to = sorting->spare, count = sorting->count;
    memset(next, 0, sizeof *next << bits);
    for (uint64_t k = 0, first = sorting->first; k < count; k++)
        next[digit_at(&piles, first + k, of_row, shift, bits)]++;
    for (uint64_t digit = 0, place = 0; digit >> bits == 0; digit++) {
        place += next[digit];
        next[digit] = place - next[digit];
    }
    for (uint64_t k = 0; k < count; k++)
        to[next[digit_at(&piles, from[k], of_row, shift, bits)]++] = from[k];
    sorting->order = to;
    sorting->spare = from;
}

// A table of counts should be no larger than the pile.
INLINE void sort_by_index(Sorting *sorting, bool of_row) {
    unsigned key_bits = of_row ? sorting->piles->shift : bit_length(sorting->piles->matrix.column_count - 1);
    if (key_bits == 0)
        return;
    uint64_t widest = greater(LEAST_DIGIT_BITS, lesser(MOST_DIGIT_BITS, bit_length(sorting->count - 1)));
    unsigned bits = (unsigned)divide_up(key_bits, divide_up(key_bits, widest));
    for (unsigned shift = 0; shift < key_bits; shift += bits)
        sort_by_digit(sorting, of_row, shift, bits);
}

static void rearrange(Sorting sorting, void *array, size_t size) {
    for (uint64_t k = 0; k < sorting.count; k++)
        element_copy((char *)sorting.spare + k * size, (char *)array + sorting.order[k] * size, size);
    memcpy((char *)array + sorting.first * size, sorting.spare, sorting.count * size);
}

// Files are often in order of row, which leaves nothing to do, or of column, which leaves only the rows.
static void sort_pile(Sorting sorting) {
    const Piles *piles = sorting.piles;
    for (uint64_t k = 0; k < sorting.count; k++)
        sorting.order[k] = sorting.first + k;
    if (is_in_order(&sorting))
        return;
    sort_by_index(&sorting, true);
    if (!is_in_order(&sorting)) {
        sort_by_index(&sorting, false);
        sort_by_index(&sorting, true);
    }
    rearrange(sorting, piles->low_rows, sizeof *piles->low_rows);
    rearrange(sorting, piles->columns.data, piles->matrix.columns->element_size);
    if (piles->values)
        rearrange(sorting, piles->values, piles->matrix.type->size);
}

static uint64_t merge_pile(Piles piles, uint64_t pile, const Call *dup, bool is_mirrored) {
    size_t size = piles.matrix.type->size;
    uint64_t last = piles.starts[pile], repeats = 0;
    for (uint64_t k = last + 1, end = piles.starts[pile + 1]; k < end; k++) {
        if (cell_at(&piles, k) == cell_at(&piles, last)) {
            repeats +=
                !is_mirrored || (pile << piles.shift | piles.low_rows[k]) >= index_at(piles.columns, k);
            if (piles.values)
                call_run(dup, piles.values + last * size, piles.values + last * size, piles.values + k * size,
                         0, 0);
        } else if (++last < k) {
            piles.low_rows[last] = piles.low_rows[k];
            index_set(piles.columns, last, index_at(piles.columns, k));
            if (piles.values)
                element_copy(piles.values + last * size, piles.values + k * size, size);
        }
    }
    piles.kept[pile] = last + 1 - piles.starts[pile];
    return repeats;
}

typedef struct {
    char *memory;
    uint64_t capacity;
} Workspace;

static bool sort_in(Workspace *workspace, const Piles *piles, uint64_t pile) {
    uint64_t first = piles->starts[pile], count = piles->starts[pile + 1] - first;
    size_t slot =
        sizeof(uint64_t) * (piles->values ? divide_up(piles->matrix.type->size, sizeof(uint64_t)) : 1);
    if (count > workspace->capacity) {
        memory_free(workspace->memory);
        workspace->memory = memory_allocate(count, 2 * slot);
        workspace->capacity = workspace->memory ? count : 0;
    }
    if (workspace->memory)
        sort_pile(
            (Sorting){piles, first, count, (uint64_t *)workspace->memory, workspace->memory + count * slot});
    return workspace->memory != NULL;
}

uint64_t piles_sort(Task *task, Piles *piles, const Batches *input) {
    piles->kept = task_array(task, piles->count, sizeof *piles->kept);
    if (task_failed(task))
        return 0;
    const Type *type = piles->matrix.type;
    Call dup = piles->values ? call_prepare(&input->dup, type, type, type) : (Call){0};
    uint64_t repeats = 0, failures = 0;
#pragma omp parallel num_threads(threads_for(piles->matrix.entries)) reduction(+ : repeats, failures)
    {
        Workspace workspace = {0};
#pragma omp for schedule(dynamic) nowait
        for (uint64_t pile = 0; pile < piles->count; pile++) {
            piles->kept[pile] = piles->starts[pile + 1] - piles->starts[pile];
            if (piles->kept[pile] < 2)
                continue;
            if (sort_in(&workspace, piles, pile))
                repeats += merge_pile(*piles, pile, &dup, function_exists(&input->mirror));
            else
                failures++;
        }
        memory_free(workspace.memory);
    }
    if (failures > 0)
        task->status = FAIL(GrB_OUT_OF_MEMORY, "not enough memory to sort the tuples");
    return repeats;
}
