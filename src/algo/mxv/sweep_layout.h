// The swept layout is a copy of a CSR matrix in an order that lets neighbouring items share their reads of
// the vector.
//
// - A *slot* is one sum in local memory. A row has one, or several if it is long, or perhaps none if it is
//   empty.
// - A *block* is as many consecutive slots as one group holds. It has their entries in the order of their
//   columns.
// - A *run* is up to 32 of those, whose columns are in one *window* of 65,536. A *cell* is a block's part of
//   a window.
// - A *round* is the runs that a group takes at once. Only its first entry for a slot adds to that slot. Any
//   other leaves its term in a *spill*, and after a barrier a *merge* adds up the slot's spills. So no sum
//   needs atomics, and its terms always come in one order.
#ifndef GRAPNEL_ALGO_MXV_SWEEP_LAYOUT_H
#define GRAPNEL_ALGO_MXV_SWEEP_LAYOUT_H

#include "algo/mxv/mxv.h"
#include "algo/mxv/sweep.h"

typedef struct {
    Buffer *blocks; // a BlockStart for each, which the host has too
    Buffer *words;  // those of all entries, and then the labels
    Buffer *merges;
    Buffer *values;       // missing if the matrix is iso, or if they are not wanted
    Buffer *first_slots;  // of each row, and of the end of the last. It is missing if row i is slot i
    Buffer *long_rows;    // those with more than short_row slots, or missing
    uint64_t most_spills; // of any round
} SweepLayout;

// ---- The survey (sweep_survey.c)

// The L2 cache gives this much at a time.
enum { SECTOR_BYTES = 32 };

typedef struct {
    unsigned miss_percent; // of a tile's gathers, which need a new sector of the vector
    bool has_long_rows;    // longer than short_row
} Survey;

// The matrix keeps its survey.
Survey sweep_survey(Scope *scope, const Storage *matrix);
// Does no work. A matrix without a survey is taken to miss at every gather.
Survey sweep_known_survey(const Storage *matrix);

// ---- The layout (sweep_layout.c)

uint32_t sweep_group_size(size_t sum_size);
// Gives the most slots that a block can have, for sums of that size.
uint64_t sweep_capacity(size_t sum_size);
// Gives the number of blocks for that many slots. They fill the device a whole number of times.
uint64_t sweep_blocks_for(uint64_t slots, uint64_t capacity);
uint64_t sweep_windows_for(uint64_t column_count);

// Tells whether the layout's fields can hold the CSR matrix's entries, in that shape.
bool sweep_layout_suits(const Storage *matrix, uint64_t row_count, uint64_t column_count);
// The matrix must have an offset for every row.
SweepLayout sweep_layout_prepare(Scope *scope, const Storage *matrix, size_t sum_size, bool with_values);

#endif
