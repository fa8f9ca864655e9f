// A lane's first term is stored and later ones are added, so the monoid's identity is never needed. If the
// lanes are all empty, or all have sums, one loop serves them. Otherwise the lanes are first listed by their
// state.
#include "algo/primitives/strip.h"

Factor factor_of(Scope *scope, const Storage *storage) {
    return (Factor){.values = host_read_values(scope, storage),
                    .present = (uint8_t *)host_read(scope, storage->present)};
}

uint64_t strip_length(const Request *request) {
    return lesser(BLOCK, sizeof(Slot) / request->add.z->size);
}

void strip_start(Strip *strip, const Request *request) {
    strip->op = &request->op;
    strip->add = &request->add;
    strip->with_sums = (Range){0, 0};
    strip->is_blank = true;
    memset(strip->exists, 0, sizeof strip->exists);
}

static Run sums_of(const Strip *strip) {
    return (Run){.data = (void *)&strip->sums, .type = strip->add->z};
}

// Returns what those lanes read of a factor without gaps. Their positions are listed only if they are neither
// consecutive nor all the same.
static Run regular_run(const Factor *factor, Range lanes, uint64_t *positions) {
    if (!factor->values.iso && (factor->walk.stride > 1 || factor->walk.curve != 0)) {
        uint64_t position = line_start(factor->walk, lanes.begin), curve = (uint64_t)factor->walk.curve;
        uint64_t step = factor->walk.stride + curve * (lanes.begin + 1);
        for (uint64_t k = 0; k < lanes.end - lanes.begin; k++, position += step, step += curve)
            positions[k] = position;
        return run_at(factor->values, positions);
    }
    Run run = run_from(factor->values, line_start(factor->walk, lanes.begin));
    if (!run.iso && factor->walk.stride == 0)
        run = (Run){.data = run_element(&run, 0), .type = run.type, .iso = true};
    return run;
}

// Adds product k to lane lanes[k].
static void add_listed(Strip *strip, Run products, const uint64_t *lanes, uint64_t count) {
    enum { FIRST_TERMS, LATER_TERMS };
    uint64_t in_strip[2][BLOCK], in_products[2][BLOCK], counts[2] = {0, 0};
    for (uint64_t k = 0; k < count; k++) {
        size_t list = strip->exists[lanes[k]] ? LATER_TERMS : FIRST_TERMS;
        in_strip[list][counts[list]] = lanes[k];
        in_products[list][counts[list]++] = k;
        strip->exists[lanes[k]] = 1;
    }
    Run later = run_at(sums_of(strip), in_strip[LATER_TERMS]);
    values_copy(run_at(sums_of(strip), in_strip[FIRST_TERMS]), run_at(products, in_products[FIRST_TERMS]),
                counts[FIRST_TERMS]);
    values_map(strip->add, later, later, run_at(products, in_products[LATER_TERMS]), NULL, NULL,
               counts[LATER_TERMS]);
}

static void add_irregular(Strip *strip, Range lanes, const Factor *first, const Factor *second,
                          Run products) {
    uint64_t listed[BLOCK], in_first[BLOCK], in_second[BLOCK], count = 0;
    for (uint64_t lane = lanes.begin; lane < lanes.end; lane++) {
        in_first[count] = line_start(first->walk, lane);
        in_second[count] = line_start(second->walk, lane);
        if ((!first->present || first->present[in_first[count]]) &&
            (!second->present || second->present[in_second[count]]))
            listed[count++] = lane;
    }
    values_map(strip->op, products, run_at(first->values, in_first), run_at(second->values, in_second), NULL,
               NULL, count);
    add_listed(strip, products, listed, count);
}

void strip_add(Strip *strip, Range lanes, const Factor *first, const Factor *second) {
    uint64_t count = lanes.end - lanes.begin;
    if (count == 0)
        return;
    Slot scratch;
    Run products = {.data = &scratch, .type = strip->add->z}, sums = run_from(sums_of(strip), lanes.begin);
    uint64_t in_first[BLOCK], in_second[BLOCK];
    bool are_regular = !first->present && !second->present;
    if (are_regular && strip->is_blank) {
        values_map(strip->op, sums, regular_run(first, lanes, in_first),
                   regular_run(second, lanes, in_second), NULL, NULL, count);
        memset(strip->exists + lanes.begin, 1, count);
        strip->with_sums = lanes;
    } else if (are_regular && lanes.begin >= strip->with_sums.begin && lanes.end <= strip->with_sums.end) {
        values_map(strip->op, products, regular_run(first, lanes, in_first),
                   regular_run(second, lanes, in_second), NULL, NULL, count);
        values_map(strip->add, sums, sums, products, NULL, NULL, count);
    } else {
        add_irregular(strip, lanes, first, second, products);
        if (are_regular && lanes.begin <= strip->with_sums.end && strip->with_sums.begin <= lanes.end)
            strip->with_sums = (Range){lesser(lanes.begin, strip->with_sums.begin),
                                       greater(lanes.end, strip->with_sums.end)};
    }
    strip->is_blank = false;
}

void strip_fold(Strip *strip) {
    Run sums = sums_of(strip);
    uint64_t count = 0;
    for (uint64_t lane = 0; lane < BLOCK; count += strip->exists[lane++])
        if (strip->exists[lane] && count < lane)
            element_copy(run_element(&sums, count), run_element(&sums, lane), sums.type->size);
    strip->exists[0] = count > 0;
    for (; count > 1; count -= count / 2)
        values_map(strip->add, sums, sums, run_from(sums, count - count / 2), NULL, NULL, count / 2);
}

uint64_t strip_store(const Strip *strip, uint64_t length, const Factor *target) {
    uint64_t lanes[BLOCK], cells[BLOCK], count = 0;
    for (uint64_t lane = 0; lane < length; count += strip->exists[lane++]) {
        lanes[count] = lane;
        cells[count] = line_start(target->walk, lane);
    }
    values_copy(run_at(target->values, cells), run_at(sums_of(strip), lanes), count);
    for (uint64_t k = 0; target->present && k < count; k++)
        target->present[cells[k]] = 1;
    return count;
}
