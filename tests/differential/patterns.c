#include "differential/patterns.h"

enum { HUGE_STOPS = 257 };

static GrB_Index smaller(GrB_Index x, GrB_Index y) {
    return x < y ? x : y;
}

GrB_Index random_size(Dice *dice, Scale scale) {
    uint64_t roll = dice_below(dice, 100);
    if (roll < 2)
        return 0;
    if (roll < 8)
        return 1;
    if (roll < 22)
        return 2 + dice_below(dice, 7);
    if (roll < 40 && scale.longest_side >= 32) { // beside a power of two, where tiles and groups end
        GrB_Index power = 32;
        while (2 * power <= scale.longest_side && dice_percent(dice, 70))
            power *= 2;
        return power - 1 + dice_below(dice, 3);
    }
    return 9 + dice_below(dice, scale.longest_side - 8);
}

static GrB_Index stops_in(GrB_Index size) {
    return is_huge(size) ? HUGE_STOPS : size;
}

// The stops of a huge dimension include both ends, and runs that differ only in their high or low half.
static GrB_Index index_at_stop(GrB_Index size, GrB_Index stop) {
    if (!is_huge(size))
        return stop;
    int bits = 63 - __builtin_clzll(size);
    return stop == HUGE_STOPS - 1 ? size - 1
                                  : (stop / 4) << (bits - 6) | (stop & 2) << (bits / 2 + 1) | (stop & 1);
}

GrB_Index random_index(Dice *dice, GrB_Index size) {
    return index_at_stop(size, dice_below(dice, stops_in(size)));
}

static Element element_within(Dice *dice, Domain domain, uint64_t spread) {
    int64_t integer = 1 + (int64_t)dice_below(dice, spread);
    if (domain_is_signed(domain) && dice_percent(dice, 40))
        integer = -integer;
    return domain_is_floating(domain) ? element_from_real(domain, (double)integer / 2)
                                      : element_from_integer(domain, integer);
}

Element random_element(Dice *dice, Domain domain) {
    bool zero = dice_percent(dice, domain == DOMAIN_BOOL ? 35 : 15);
    return zero ? element_from_integer(domain, 0) : element_within(dice, domain, 9);
}

void randomise_values(Dice *dice, Tuples *tuples, bool iso) {
    static const unsigned shares_of_zeros[] = {0, 5, 30, 30, 90};
    static const uint64_t spreads[] = {3, 9, 9, 100, 100, INT64_MAX};
    Domain domain = tuples->domain;
    unsigned zeros = DICE_PICK(dice, shares_of_zeros);
    uint64_t spread = DICE_PICK(dice, spreads);
    if (domain_is_floating(domain))
        spread = smaller(spread, 100);
    Element common = random_element(dice, domain), zero = element_from_integer(domain, 0);
    for (size_t k = 0; k < tuples->count; k++)
        tuples->at[k].value = iso                         ? common
                              : dice_percent(dice, zeros) ? zero
                                                          : element_within(dice, domain, spread);
}

// `length` columns, one from each equal part of the row or else side by side.
static void add_row(Dice *dice, Tuples *tuples, GrB_Index row, GrB_Index columns, GrB_Index length) {
    GrB_Index stops = stops_in(columns);
    length = smaller(length, stops);
    bool side_by_side = dice_percent(dice, 15);
    GrB_Index start = dice_below(dice, stops - length + 1);
    for (GrB_Index k = 0; k < length; k++) {
        GrB_Index low = k * stops / length, high = (k + 1) * stops / length;
        GrB_Index stop = side_by_side ? start + k : low + dice_below(dice, high - low);
        tuples_append(tuples, row, index_at_stop(columns, stop), (Element){0});
    }
}

static void fill_vector(Dice *dice, Tuples *tuples, GrB_Index size) {
    GrB_Index n = stops_in(size);
    GrB_Index lengths[] = {0, 1, 3, n / 20 + 1, n / 8 + 1, n / 3, n / 2, n - n / 4, n - 1, n, n, n};
    add_row(dice, tuples, 0, size, DICE_PICK(dice, lengths));
    tuples_transpose(tuples);
}

typedef enum {
    ROWS_EMPTY,
    ROWS_RARE,
    ROWS_EQUAL,
    ROWS_UNIFORM,
    ROWS_ONE_HUGE,
    ROWS_IN_RUNS,
    ROWS_POWER_LAW,
    ROWS_ONE_COLUMN,
    ROWS_STYLES
} RowStyle;

static GrB_Index row_length(Dice *dice, RowStyle style, GrB_Index mean, GrB_Index row,
                            GrB_Index special_row) {
    switch (style) {
    case ROWS_RARE: return row == special_row || dice_percent(dice, 3);
    case ROWS_EQUAL: return mean;
    case ROWS_UNIFORM: return dice_below(dice, 2 * mean + 1);
    case ROWS_ONE_HUGE: return row == special_row ? UINT64_MAX : dice_below(dice, 3);
    case ROWS_IN_RUNS: return row / (special_row / 2 + 1) % 3 == 1 ? dice_below(dice, 4 * mean + 1) : 0;
    case ROWS_POWER_LAW: return 200 * mean / (1 + dice_below(dice, 1000));
    default: return 0;
    }
}

static void fill_matrix(Dice *dice, Tuples *tuples, Extent extent, Scale scale) {
    RowStyle style = dice_percent(dice, 4) ? ROWS_EMPTY : (RowStyle)(1 + dice_below(dice, ROWS_STYLES - 1));
    GrB_Index rows = stops_in(extent.rows), mean = 1 + dice_below(dice, scale.most_entries / rows);
    GrB_Index places[] = {0, rows - 1, dice_below(dice, rows), dice_below(dice, rows)};
    GrB_Index special_row = DICE_PICK(dice, places), special_column = random_index(dice, extent.columns);
    for (GrB_Index stop = 0; stop < rows && tuples->count < 2 * scale.most_entries; stop++) {
        GrB_Index row = index_at_stop(extent.rows, stop);
        if (style == ROWS_ONE_COLUMN)
            tuples_append(tuples, row, special_column, (Element){0});
        else
            add_row(dice, tuples, row, extent.columns, row_length(dice, style, mean, stop, special_row));
    }
}

Tuples random_pattern(Dice *dice, Extent extent, Domain domain, Scale scale) {
    Tuples tuples = {.domain = domain};
    if (!extent.rows || !extent.columns)
        return tuples;
    if (extent.rank == RANK_MATRIX)
        fill_matrix(dice, &tuples, extent, scale);
    else if (extent.rank == RANK_VECTOR)
        fill_vector(dice, &tuples, extent.rows);
    else if (dice_percent(dice, 75))
        tuples_append(&tuples, 0, 0, (Element){0});
    return tuples;
}

void make_symmetric(Tuples *tuples) {
    Tuples mirrored = {.domain = tuples->domain};
    for (size_t k = 0; k < tuples->count; k++) {
        Tuple t = tuples->at[k];
        if (t.row <= t.column)
            tuples_append(&mirrored, t.row, t.column, t.value);
        if (t.row < t.column)
            tuples_append(&mirrored, t.column, t.row, t.value);
    }
    tuples_sort(&mirrored);
    tuples_release(tuples);
    *tuples = mirrored;
}

void repeat_some(Dice *dice, Tuples *list) {
    size_t distinct = list->count, repeats = dice_below(dice, distinct ? distinct + 3 : 0);
    size_t among = dice_percent(dice, 30) ? 2 : distinct; // long runs of one position, or short runs of many
    for (size_t k = 0; k < repeats; k++) {
        Tuple chosen = list->at[dice_below(dice, among) % distinct];
        tuples_append(list, chosen.row, chosen.column, chosen.value);
    }
}

void shuffle_tuples(Dice *dice, Tuples *tuples) {
    for (size_t k = tuples->count; k > 1; k--) {
        Tuple *chosen = &tuples->at[dice_below(dice, k)], last = tuples->at[k - 1];
        tuples->at[k - 1] = *chosen;
        *chosen = last;
    }
}
