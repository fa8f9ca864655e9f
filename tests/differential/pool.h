// The state of an episode: its sizes, and the objects that its calls share.
#ifndef GRAPNEL_TESTS_POOL_H
#define GRAPNEL_TESTS_POOL_H

#include "differential/patterns.h"
#include "differential/scenario.h"

enum { POOL_KEEPS = 12 };

typedef struct {
    const Scenario *scenario;
    const Stock *stock;
    Dice dice;
    Scale scale;
    GrB_Index sizes[2]; // only the second may be huge
    const char *device; // selected now
    size_t count;
    Sample *at[POOL_KEEPS + ROLE_COUNT];
} Pool;

// A new random object, which the pool owns.
Sample *pool_add(Pool *pool, Extent extent, Domain domain);
// One from the pool that has this extent and one of these domains, or else a new one.
Sample *pool_take(Pool *pool, Extent extent, const DomainList *domains);
// Whether an object with that many entries is small enough to keep.
bool pool_has_room(const Pool *pool, double entries);
// Verifies and frees objects until no more than `keep` are left.
void pool_trim(Pool *pool, size_t keep);
void pool_drop(Pool *pool, Sample *sample);
// Selects a random device, if the scenario says so.
void pool_change_device(Pool *pool);
// Leaves the scenario's pin as the only one.
void pool_restore_pin(const Pool *pool);
// In a scenario with casts, this lets each object pass as another kind until the next call.
void pool_cast(Pool *pool);

// For scenarios with `formats`. The format is one that can hold the matrix's entries.
Sample *random_formatted_matrix(Pool *pool, Extent extent, Domain domain, Making making);
gn_format random_format(Dice *dice, const Sample *sample);

// Fills in a random call of `call->verb`. False if the dice led to none that is valid.
bool draw_call(Pool *pool, Call *call);

#endif
