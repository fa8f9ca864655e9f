// The command line.
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "measure.h"

enum { MAX_LIST_LENGTH = 128, SOURCES = 8 };

// Long enough for an idle GPU to raise its clock.
static const double USUAL_WARM_UP_SECONDS = 0.1;

typedef struct {
    const char *items[MAX_LIST_LENGTH];
    size_t count;
} List;

typedef struct {
    const char *device, *suitesparse, *openblas, *json; // NULL unless given
    List graphs, only, pins, tunes;
    bool no_cuda;
    uint64_t seed;
    size_t dense_size;
    unsigned sources;
    Budget budget;
} Options;

// Exits with 2 on wrong usage.
Options options_parse(int argc, char **argv);
bool options_want_row(const Options *options, const char *name);

#endif
