// This gives a storage's values the keys of order_key.h, on the backend of the scope.
#ifndef GRAPNEL_ALGO_SORT_ORDER_KEYS_H
#define GRAPNEL_ALGO_SORT_ORDER_KEYS_H

#include "core/task/task.h"

// The storage has an integer or a real for each entry. The keys have 32 bits, or 64 if the values do.
Buffer *order_keys(Scope *scope, const Storage *storage, bool descends);

#endif
