// The parameters of join, and the helpers that its implementations share. After the plan, the tiles that have
// entries are of one type, and the request's format says whether the result is CSR.
#ifndef GRAPNEL_ALGO_JOIN_H
#define GRAPNEL_ALGO_JOIN_H

#include "algo/cells/cells.h"
#include "algo/operations.h"

// The parameters give the shape of the grid. The tiles are the request's `more`, row after row.
typedef struct {
    size_t rows, columns;
} JoinParameters;

static inline const JoinParameters *join_parameters(const Request *request) {
    return request->parameters;
}

// A grid has the tiles that have entries, in order, and a model of the result with their type and total
// count.
typedef struct {
    Piece *pieces;
    size_t count;
    Storage model;
} Grid;

Storage join_shape(const Request *request);
Grid join_grid(Scope *scope, const Request *request);
Cost join_cost(const Request *request);

#endif
