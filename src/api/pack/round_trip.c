// Programs unpack a matrix only to look at its arrays, and pack them again. That must take constant time, so
// each thread keeps a fingerprint of its last few unpacks. A wrong match only delays a check until the first
// read.
#include "api/pack/components.h"

#include "base/splitmix.h"

enum { UNPACKS_KEPT = 8 };

static _Thread_local struct {
    uint64_t fingerprints[UNPACKS_KEPT];
    unsigned next;
} recent;

// It covers the shape, the count and the addresses of the pattern's arrays, and is never 0. A vector's
// offsets never reach the program.
static uint64_t fingerprint_of(const Components *components) {
    uint64_t hash =
        (components->rows * SPLITMIX_STEP + components->columns) * SPLITMIX_STEP + components->entries;
    hash = hash * SPLITMIX_STEP + components->by_column;
    for (ArrayRole role = 0; role < ARRAY_VALUES; role++)
        if (components->buffers[role] && (role != ARRAY_OFFSETS || components->columns > 1))
            hash = hash * SPLITMIX_STEP + (uintptr_t)components->buffers[role]->host;
    return splitmix_finalise(hash) | 1;
}

void round_trip_begin(const Components *components) {
    recent.fingerprints[recent.next++ % UNPACKS_KEPT] = fingerprint_of(components);
}

bool round_trip_end(const Components *components) {
    uint64_t fingerprint = fingerprint_of(components);
    for (size_t k = 0; k < UNPACKS_KEPT; k++)
        if (recent.fingerprints[k] == fingerprint) {
            recent.fingerprints[k] = 0;
            return true;
        }
    return false;
}
