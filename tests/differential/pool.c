#include "differential/pool.h"

void pool_change_device(Pool *pool) {
    static const char *const devices[] = {"cpu", "opencl", "cpu", "opencl", "auto"};
    if (!pool->scenario->changes_device)
        return;
    pool->device = DICE_PICK(&pool->dice, devices);
    if (context_verbosity())
        fprintf(stderr, "select %s\n", pool->device);
    OK(gn_device_select(pool->device));
}

void pool_restore_pin(const Pool *pool) {
    OK(gn_implementation_pin(NULL));
    if (pool->scenario->pin)
        OK(gn_implementation_pin(pool->scenario->pin));
}

static Making random_making(Pool *pool, Extent extent, Domain domain) {
    static const Making of_vectors[] = {MADE_BY_BUILD,     MADE_BY_BUILD,     MADE_BY_BUILD_SCALAR,
                                        MADE_BY_FILL,      MADE_BY_OVERWRITE, MADE_BY_PRODUCT,
                                        MADE_BY_OVERWRITE, MADE_BY_ELEMENTS};
    static const Making of_matrices[] = {MADE_BY_BUILD,  MADE_BY_BUILD,        MADE_BY_BUILD,   MADE_BY_BUILD,
                                         MADE_SYMMETRIC, MADE_BY_BUILD_SCALAR, MADE_BY_ELEMENTS};
    if (extent.rank == RANK_SCALAR)
        return MADE_BY_BUILD;
    if (pool->scenario->is_fusible && extent.rank == RANK_VECTOR)
        return dice_percent(&pool->dice, 85) ? MADE_BY_OVERWRITE : MADE_BY_FILL;
    Making making =
        extent.rank == RANK_VECTOR ? DICE_PICK(&pool->dice, of_vectors) : DICE_PICK(&pool->dice, of_matrices);
    bool dense = making == MADE_BY_FILL || making == MADE_BY_OVERWRITE;
    bool impossible = (dense && is_huge(extent.rows)) ||
                      (making == MADE_BY_PRODUCT && domain == DOMAIN_USER) ||
                      (making == MADE_SYMMETRIC && extent.rows != extent.columns);
    return impossible ? MADE_BY_BUILD : making;
}

static Sample *add_made(Pool *pool, Extent extent, Domain domain) {
    Making making = random_making(pool, extent, domain);
    if (pool->scenario->formats && extent.rank == RANK_MATRIX)
        return pool->at[pool->count++] = random_formatted_matrix(pool, extent, domain, making);
    Tuples tuples = random_pattern(&pool->dice, extent, domain, pool->scale);
    randomise_values(&pool->dice, &tuples, making == MADE_BY_BUILD_SCALAR || making == MADE_BY_FILL);
    if (making == MADE_SYMMETRIC)
        make_symmetric(&tuples);
    if (making == MADE_BY_PRODUCT)
        OK(gn_implementation_pin(strcmp(pool->device, "opencl") == 0 ? "mxv_push_opencl" : "mxv_push_cpu"));
    Sample *sample = sample_new(extent, tuples, making);
    if (making == MADE_BY_PRODUCT)
        pool_restore_pin(pool);
    return pool->at[pool->count++] = sample;
}

// Draws one of the ranks that an object of this shape can pass as.
static Rank random_rank(Pool *pool, Extent extent) {
    static const Rank ranks[] = {RANK_MATRIX, RANK_VECTOR, RANK_SCALAR};
    return ranks[dice_below(&pool->dice, extent.columns != 1 ? 1 : extent.rows != 1 ? 2 : 3)];
}

static Sample *cast_to(Sample *sample, Rank rank) {
    sample->extent.rank = sample->container.rank = rank;
    return sample;
}

void pool_cast(Pool *pool) {
    for (size_t k = 0; pool->scenario->casts && k < pool->count; k++)
        cast_to(pool->at[k], random_rank(pool, pool->at[k]->extent));
}

Sample *pool_add(Pool *pool, Extent extent, Domain domain) {
    Extent made = extent;
    if (pool->scenario->casts)
        made.rank = random_rank(pool, extent);
    return cast_to(add_made(pool, made, domain), extent.rank);
}

Sample *pool_take(Pool *pool, Extent extent, const DomainList *domains) {
    Sample *chosen = NULL;
    unsigned fitting = 0;
    for (size_t k = 0; k < pool->count; k++) {
        Sample *sample = pool->at[k];
        bool fits = sample->extent.rank == extent.rank && sample->extent.rows == extent.rows &&
                    sample->extent.columns == extent.columns &&
                    domain_list_has(domains, sample->expected.domain);
        if (fits && dice_below(&pool->dice, ++fitting) == 0)
            chosen = sample;
    }
    // The fewer there are to choose from, the more often a new one. Empty ones would soon empty the others.
    if (chosen && dice_below(&pool->dice, (pool->scenario->is_fusible ? 4 : 1) * fitting + 2) >= 2 &&
        (chosen->expected.count || dice_percent(&pool->dice, 30)))
        return chosen;
    return pool_add(pool, extent, domain_list_pick(domains, &pool->dice));
}

bool pool_has_room(const Pool *pool, double entries) {
    return entries <= 4 * (double)pool->scale.most_entries;
}

void pool_drop(Pool *pool, Sample *sample) {
    sample_verify(sample, false);
    size_t k = 0;
    while (pool->at[k] != sample)
        k++;
    pool->at[k] = pool->at[--pool->count];
    sample_free(sample);
}

void pool_trim(Pool *pool, size_t keep) {
    while (pool->count > keep)
        pool_drop(pool, pool->at[dice_below(&pool->dice, pool->count)]);
}
