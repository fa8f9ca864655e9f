// These functions work on arrays with a 32-bit word for each vertex, on the backend of their scope. Vertices
// with equal *keys* are a group, and its *leader* is the least of them. The key NO_VERTEX is in no group.
#ifndef GRAPNEL_ALGO_COMMUNITIES_GROUPS_H
#define GRAPNEL_ALGO_COMMUNITIES_GROUPS_H

#include "core/task/task.h"

// Returns the indices as words, which they must fit.
Buffer *words_of_indices(Scope *scope, Buffer *indices);
// Returns keys that give each vertex a group of its own.
Buffer *groups_of_one(Scope *scope, uint64_t count);
Buffer *lengths_between(Scope *scope, Buffer *offsets);

// Returns the sum of the values for each key below the limit, or NULL if there are no values. `earlier` may
// be missing. It gets for each vertex the sum of those before it in its group, in some order.
Buffer *groups_sum(Scope *scope, Buffer *keys, uint64_t limit, Buffer *values, Buffer *earlier);
// Returns the leader for each key below the limit.
Buffer *groups_leaders(Scope *scope, Buffer *keys, uint64_t limit);
// Returns the leader of each vertex's group.
Buffer *groups_by_leader(Scope *scope, Buffer *keys, uint64_t limit);
// Returns keys that number the groups from 0, in the order of their leaders. A vertex whose length is 0 is
// left out of its group.
Buffer *groups_number(Scope *scope, uint64_t *count, Buffer *keys, Buffer *lengths);
// Returns the root of each vertex in a forest of algo/traverse/forest.h.
Buffer *groups_of_forest(Scope *scope, Buffer *parents);
// Returns the value of each vertex's group. A vertex in no group gets its own number.
Buffer *groups_look_up(Scope *scope, Buffer *values, Buffer *keys);

#endif
