// The indices that an extraction or an assignment is given for one dimension.
#ifndef GRAPNEL_TESTS_PICKS_H
#define GRAPNEL_TESTS_PICKS_H

#include "differential/patterns.h"

typedef enum { PICK_ALL, PICK_LIST, PICK_RANGE, PICK_STRIDE, PICK_BACKWARDS } PickKind;

typedef struct {
    PickKind kind;
    GrB_Index count; // of the indices that they stand for, unless they are PICK_ALL and not drawn
    GrB_Index *list; // the indices, or else GxB_BEGIN, GxB_END and GxB_INC
} Picks;

// All are below `size`. Lists are often `usual_count` long, so that results fit other objects.
Picks random_picks(Dice *dice, GrB_Index size, GrB_Index usual_count, Scale scale);
void picks_release(Picks *picks);

// Whether the index is picked, and the last number under which it is.
bool picks_find(const Picks *picks, GrB_Index index, GrB_Index *number);

// As the API takes them.
typedef struct {
    const GrB_Index *indices;
    GrB_Index count;
    GrB_Index *copy;
    size_t bytes;
} GivenPicks;

GivenPicks picks_give(const Picks *picks, const ApiTable *api, GrB_Index size);
// Overwrites the copy first, so that a library that reads it after the call returned gives a wrong result.
void picks_take_back(GivenPicks given);

#endif
