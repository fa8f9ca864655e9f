// A team of items sums one slice of one row. In row order that is a warp, which reads along the row;
// otherwise it is one item, and neighbours read down a column. Bound by the host: what mxv_recipe binds,
// TEAM, ITEMS.
#include "algo/sum.clh"

INLINE void deliver(global sum_t *sums, global uchar *present, ulong place, Partial sum) {
    if (sum.exists)
        sums[place] = sum.value;
    if (present)
        present[place] = sum.exists;
}

KERNEL multiply_slices(global sum_t *sums, global uchar *present, VALUES(a_t, a),
                       global const uchar *restrict a_present, LAYOUT(a), VALUES(u_t, u),
                       global const uchar *restrict u_present, ulong rows, ulong columns, ulong width,
                       ulong groups_per_slice) {
    local PartialScratch scratch;
    ulong slice = get_group_id(0) / groups_per_slice, member = get_local_id(0) % TEAM;
    ulong row = get_group_id(0) % groups_per_slice * (GROUP_SIZE / TEAM) + get_local_id(0) / TEAM;
    Range own = range_meet(band_columns(AS_BAND(a), row, row < rows ? columns : 0),
                           (Range){slice * width, (slice + 1) * width});
    // Neighbours start together even where their rows do not.
    ulong first = TEAM > 1
                      ? own.begin + member
                      : greater(slice * width, band_columns(AS_BAND(a), row / LANES * LANES, columns).begin);
    ulong position = layout_position(AS_LAYOUT(a), row, first), bend = a_by_column ? a_curve : 0;
    ulong step = a_by_column ? a_stride + bend * (first + 1) : TEAM;

    Partial sum = partial_none();
    for (; first < own.end && own.begin < own.end; first += TEAM * ITEMS) {
        a_t entry[ITEMS];
        u_t factor[ITEMS];
        bool exists[ITEMS];
#pragma unroll
        for (uint i = 0; i < ITEMS; i++, position += step, step += bend) {
            ulong column = first + i * TEAM;
            exists[i] = column - own.begin < own.end - own.begin && (!u_present || u_present[column]) &&
                        (!a_present || a_present[position]);
            if (exists[i]) {
                entry[i] = VALUE_AT(a, position);
                factor[i] = VALUE_AT(u, column);
            }
        }
#pragma unroll
        for (uint i = 0; i < ITEMS; i++)
            if (exists[i])
                partial_add(&sum, multiply(entry[i], factor[i], 0, 0));
    }
    sum = team_sum(sum, TEAM, &scratch);
    if (row < rows && member == 0)
        deliver(sums, present, slice * rows + row, sum);
}

KERNEL add_slices(global sum_t *sums, global uchar *present, global const sum_t *restrict parts,
                  global const uchar *restrict part_exists, ulong rows, ulong slices) {
    FOR_EACH_ITEM (row, rows) {
        Partial sum = partial_none();
        for (ulong k = row; k < slices * rows; k += rows)
            if (part_exists[k])
                partial_add(&sum, parts[k]);
        deliver(sums, present, row, sum);
    }
}
