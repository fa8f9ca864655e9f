#include "differential/picks.h"

enum { RANGE_WORDS = 3 };

static Picks list_of(Tuples *rows) {
    Picks picks = {PICK_LIST, rows->count, test_allocate(rows->count, sizeof(GrB_Index))};
    for (size_t k = 0; k < rows->count; k++)
        picks.list[k] = rows->at[k].row;
    tuples_release(rows);
    return picks;
}

static Picks random_list(Dice *dice, GrB_Index size, GrB_Index usual_count, Scale scale) {
    Tuples rows = {0};
    if (size && !is_huge(usual_count) && dice_percent(dice, 45)) {
        bool distinct = usual_count <= size && !is_huge(size) && dice_percent(dice, 60);
        for (GrB_Index k = 0; k < usual_count; k++)
            tuples_append(&rows, distinct ? k : random_index(dice, size), 0, (Element){0});
    } else {
        rows = random_pattern(dice, vector_extent(size), DOMAIN_UINT64, scale);
        if (dice_percent(dice, 40))
            repeat_some(dice, &rows);
    }
    if (dice_percent(dice, 65))
        shuffle_tuples(dice, &rows);
    else
        tuples_sort(&rows);
    return list_of(&rows);
}

static Picks random_range(Dice *dice, GrB_Index size) {
    Picks picks = {(PickKind)(PICK_RANGE + dice_below(dice, 3)), 0, test_allocate(RANGE_WORDS, sizeof size)};
    GrB_Index one = dice_percent(dice, 35) ? 0 : random_index(dice, size);
    GrB_Index other = dice_percent(dice, 35) ? size - 1 : random_index(dice, size);
    bool is_empty = one != other && dice_percent(dice, 5), backwards = picks.kind == PICK_BACKWARDS;
    GrB_Index low = one < other ? one : other, high = one < other ? other : one;
    GrB_Index strides[] = {1, 1, 1, 2, 2, 3, size / 64 + 1, size / 4 + 1, random_index(dice, size)};
    GrB_Index stride = picks.kind == PICK_RANGE ? 1 : DICE_PICK(dice, strides);
    picks.list[GxB_BEGIN] = backwards != is_empty ? high : low;
    picks.list[GxB_END] = backwards != is_empty ? low : high;
    picks.list[GxB_INC] = stride;
    picks.count = is_empty || !stride ? 0 : (high - low) / stride + 1;
    return picks;
}

Picks random_picks(Dice *dice, GrB_Index size, GrB_Index usual_count, Scale scale) {
    uint64_t roll = dice_below(dice, 100);
    if (roll < 30)
        return (Picks){PICK_ALL, size, NULL};
    return roll < 70 || !size ? random_list(dice, size, usual_count, scale) : random_range(dice, size);
}

void picks_release(Picks *picks) {
    free(picks->list);
    *picks = (Picks){0};
}

bool picks_find(const Picks *picks, GrB_Index index, GrB_Index *number) {
    *number = index;
    if (picks->kind == PICK_ALL)
        return true;
    if (picks->kind == PICK_LIST) {
        for (*number = picks->count; (*number)-- > 0;)
            if (picks->list[*number] == index)
                return true;
        return false;
    }
    GrB_Index begin = picks->list[GxB_BEGIN], stride = picks->list[GxB_INC];
    bool backwards = picks->kind == PICK_BACKWARDS;
    if (!picks->count || (backwards ? index > begin : index < begin))
        return false;
    GrB_Index distance = backwards ? begin - index : index - begin;
    *number = distance / stride;
    return distance % stride == 0 && *number < picks->count;
}

GivenPicks picks_give(const Picks *picks, const ApiTable *api, GrB_Index size) {
    if (picks->kind == PICK_ALL)
        return (GivenPicks){.indices = api->all, .count = size};
    const GrB_Index counts[] = {[PICK_LIST] = picks->count,
                                [PICK_RANGE] = GxB_RANGE,
                                [PICK_STRIDE] = GxB_STRIDE,
                                [PICK_BACKWARDS] = GxB_BACKWARDS};
    size_t bytes = (picks->kind == PICK_LIST ? picks->count : RANGE_WORDS) * sizeof(GrB_Index);
    GrB_Index *copy = memcpy(test_allocate(bytes, 1), picks->list, bytes);
    return (GivenPicks){copy, counts[picks->kind], copy, bytes};
}

void picks_take_back(GivenPicks given) {
    if (given.copy)
        memset(given.copy, 0, given.bytes);
    free(given.copy);
}
