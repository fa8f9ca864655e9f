// A small mask or vector reaches only a few lines of the matrix, and the product then reads no others.
#ifndef GRAPNEL_ALGO_MXV_NARROWING_H
#define GRAPNEL_ALGO_MXV_NARROWING_H

#include "core/task/task.h"

// Picks the rows, or else the columns, of the request's a on which the result depends.
Selection mxv_lines_read(const Request *request, bool of_columns);

// Leaves in the matrix only the rows that are read, or else such rows of its transpose, if that saves work.
void mxv_narrow_matrix(Scope *scope, Request *request);

// Returns the product, if the matrix has cells of which only a few lines are read, and else a missing
// storage.
Storage mxv_of_few_cells(Scope *scope, const Request *request);

#endif
