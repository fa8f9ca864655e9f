// One item tries the first few entries of each row, which settles most rows of a search. The rest go on a
// list, and each is then read by a team of lanes, or by the whole group if it is very long.
// Bound by the host: a_t, u_t, sum_t, offset_t, column_t, multiply, add, PROBES, U_IS_DENSE.
#include "opencl/mailbox.clh"
#include "opencl/sum.clh"

typedef struct {
    global const column_t *columns;
    global const a_t *a_values;
    global const u_t *u_values;
    a_t a_iso;
    u_t u_iso;
    Pattern u;
} Operands;

INLINE void add_product(Partial *sum, Operands in, ulong row, offset_t k) {
    column_t column = in.columns[k];
    ulong position = U_IS_DENSE ? column : pattern_find(in.u, 0, column);
    if (pattern_holds(in.u, position))
        partial_add(sum, multiply(VALUE_AT(in.a, k), VALUE_AT(in.u, position), row, column));
}

INLINE uint deliver(global sum_t *sums, global uchar *present, ulong row, const Partial *sum) {
    if (sums && sum->exists)
        sums[row] = sum->value;
    present[row] = sum->exists;
    return sum->exists;
}

// A list names rows by the items that probed them.
typedef struct {
    uint length;
    ushort items[GROUP_SIZE];
} List;

// Gives each listed row a team of that size. Returns the number of sums that this item has delivered.
INLINE uint sum_rows(global sum_t *sums, global uchar *present, global const offset_t *offsets, Operands in,
                     ulong base, local const List *list, uint team, local uint *is_settled,
                     local PartialScratch *scratch) {
    uint member = get_local_id(0) % team, length = list->length, found = 0;
    for (uint first = 0; first < length; first += GROUP_SIZE / team) {
        uint slot = first + get_local_id(0) / team, owner = slot < length ? list->items[slot] : 0;
        ulong row = base + owner;
        offset_t end = slot < length ? offsets[row + 1] : 0;
        Partial sum = {0};
        for (offset_t k = offsets[row] + member; k < end && !atomic_or(&is_settled[owner], 0); k += team) {
            add_product(&sum, in, row, k);
            if (partial_is_final(&sum))
                atomic_or(&is_settled[owner], true);
        }
        team_sum(&sum, team, scratch);
        if (slot < length && member == 0)
            found += deliver(sums, present, row, &sum);
    }
    return found;
}

KERNEL pull_rows(global sum_t *sums, global uchar *present, TALLY(tally),
                 global const offset_t *restrict offsets, global const column_t *restrict columns,
                 VALUES(a_t, a), PATTERN(u), VALUES(u_t, u), MASK(mask), ulong row_count) {
    const uint long_row = 4 * GROUP_SIZE;
    local List lists[2];
    local uint is_settled[GROUP_SIZE], found_by_group;
    local PartialScratch scratch;
    Operands in = {columns, a_values, u_values, a_iso, u_iso, AS_PATTERN(u)};
    Mask mask = AS_MASK(mask);
    uint item = get_local_id(0), found = 0;
    if (item == 0)
        found_by_group = 0;

    for (ulong base = get_group_id(0) * GROUP_SIZE; base < row_count; base += get_global_size(0)) {
        if (item < 2)
            lists[item].length = 0;
        is_settled[item] = false;
        barrier(CLK_LOCAL_MEM_FENCE);

        ulong row = base + item;
        Partial sum = {0};
        offset_t k = 0, end = 0;
        if (row < row_count && mask_allows(mask, row)) {
            k = offsets[row];
            end = offsets[row + 1];
        }
        for (uint probe = 0; probe < PROBES && k < end && !partial_is_final(&sum); probe++)
            add_product(&sum, in, row, k++);
        local List *list = &lists[end - k > long_row];
        if (k < end && !partial_is_final(&sum))
            list->items[atomic_inc(&list->length)] = item;
        else if (row < row_count)
            found += deliver(sums, present, row, &sum);
        barrier(CLK_LOCAL_MEM_FENCE);

        found += sum_rows(sums, present, offsets, in, base, &lists[false], LANES, is_settled, &scratch);
        barrier(CLK_LOCAL_MEM_FENCE);
        found += sum_rows(sums, present, offsets, in, base, &lists[true], GROUP_SIZE, is_settled, &scratch);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    if (found)
        atomic_add(&found_by_group, found);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0)
        tally_add(tally, AS_LETTER(tally), found_by_group);
}
