// One call of every kind, on objects of its own. Values are small whole numbers, so a result is the same on
// any device and however its sums are shared out.
#ifndef PLAIN_TOUR_H
#define PLAIN_TOUR_H

#include "scene.h"

typedef struct {
    const char *name;
    const char *pin; // an implementation's name without its device, or NULL
    uint64_t (*digest)(Scene *scene);
} Stop;

extern const Stop tour[];
extern const size_t tour_length;

// Pins the stop's implementation on "cpu" or "opencl", if that device has it, and removes other pins.
void stop_pin(const Stop *stop, const char *device);
// The digest of the result, in GrB_FP32 or GrB_FP64.
uint64_t stop_visit(const Stop *stop, GrB_Type type);

#endif
