// These steps do one thing for each vertex, in any order. They group the vertices and number the groups. This
// header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_COMMUNITIES_VERTEX_STEPS_H
#define GRAPNEL_ALGO_COMMUNITIES_VERTEX_STEPS_H

#include "algo/traverse/forest.h"
#include "base/pattern.h"

// A vertex whose key is NO_VERTEX is in no group.
typedef enum {
    STEP_NARROW,       // to[v] = indices[v]
    STEP_DIFFERENCE,   // to[v] = indices[v + 1] - indices[v]
    STEP_SUM,          // to[keys[v]] += values[v], and earlier[v] gets the sum before that
    STEP_LEAST,        // to[keys[v]] = min(to[keys[v]], v), unless there are values and values[v] is 0
    STEP_FLAG_LEADERS, // to[v] = whether keys[v] is v
    STEP_NUMBER,       // to[v] = indices[keys[v]], or NO_VERTEX if values[v] is 0
    STEP_ROOT,         // to[v] = the root of v in the forest `earlier`
    STEP_LOOK_UP       // to[v] = values[keys[v]], or v if it is in no group
} VertexStep;

typedef struct {
    GLOBAL uint32_t *to, *earlier;
    GLOBAL const uint32_t *keys, *values;
    Indices indices;
} StepArrays;

INLINE void take_vertex_step(uint32_t step, const StepArrays *a, uint32_t v) {
    uint32_t key = a->keys ? a->keys[v] : NO_VERTEX;
    switch (step) {
    case STEP_NARROW: a->to[v] = (uint32_t)index_at(a->indices, v); break;
    case STEP_DIFFERENCE: a->to[v] = (uint32_t)(index_at(a->indices, v + 1) - index_at(a->indices, v)); break;
    case STEP_SUM: {
        uint32_t earlier = key != NO_VERTEX ? word_add(&a->to[key], a->values[v]) : 0;
        if (a->earlier)
            a->earlier[v] = earlier;
        break;
    }
    case STEP_LEAST:
        if (key != NO_VERTEX && (!a->values || a->values[v] != 0))
            word_lower(&a->to[key], v);
        break;
    case STEP_FLAG_LEADERS: a->to[v] = key == v; break;
    case STEP_NUMBER: a->to[v] = a->values[v] != 0 ? (uint32_t)index_at(a->indices, key) : NO_VERTEX; break;
    case STEP_ROOT: a->to[v] = forest_root(a->earlier, v); break;
    default: a->to[v] = key != NO_VERTEX ? a->values[key] : v; break;
    }
}

#endif
