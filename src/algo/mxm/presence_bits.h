// The pattern of a product of dense matrices comes from bits. Each *line*, which is a row of A or a column of
// B, has a bit for every inner index k, and C(i,j) exists if the two lines have a bit in common. Word w of a
// line is at w * lines + line. The host and the device share this code.
#ifndef GRAPNEL_ALGO_MXM_PRESENCE_BITS_H
#define GRAPNEL_ALGO_MXM_PRESENCE_BITS_H

#ifndef __OPENCL_C_VERSION__
#include "base/portable.h"
#endif

#define PRESENCE_WORD_BITS 64

// The byte for k in a line is at line * line_step + k * inner_step. A missing `present` has no gaps.
INLINE uint64_t presence_word(GLOBAL const uint8_t *present, uint64_t line_step, uint64_t inner_step,
                              uint64_t lines, uint64_t inner, uint64_t position) {
    if (!present)
        return ~(uint64_t)0;
    uint64_t line = position % lines, first = position / lines * PRESENCE_WORD_BITS, word = 0;
    for (uint64_t k = first; k < lesser(first + PRESENCE_WORD_BITS, inner); k++)
        word |= (uint64_t)present[line * line_step + k * inner_step] << (k - first);
    return word;
}

// Where gaps are few, the first word decides.
INLINE bool lines_meet(GLOBAL const uint64_t *row, uint64_t rows, GLOBAL const uint64_t *column,
                       uint64_t columns, uint64_t words) {
    for (uint64_t w = 0; w < words; w++)
        if (row[w * rows] & column[w * columns])
            return true;
    return false;
}

#endif
