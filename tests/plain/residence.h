// Where an object's values are, which the public API does not tell.
#ifndef PLAIN_RESIDENCE_H
#define PLAIN_RESIDENCE_H

#include "formats/matrix.h"

// Of a vector or a matrix that no task is using.
static inline bool values_are_on_device(const void *object) {
    const Buffer *values = ((const Matrix *)object)->storage.values;
    return values && values->on_device;
}

#endif
