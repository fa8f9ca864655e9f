// The ways in which a thread reads the shared objects.
#ifndef THREADS_READERS_H
#define THREADS_READERS_H

#include "model.h"

typedef struct {
    const char *name;
    bool (*is_right)(const Shared *shared);
} Reader;

extern const Reader readers[];
extern const size_t reader_count;

#endif
