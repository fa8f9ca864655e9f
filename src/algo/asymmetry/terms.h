// This header computes one entry's term in the checksum of asymmetry.c, for the host and for OpenCL. It uses
// integers alone, so it serves every type on every device.
#ifndef GRAPNEL_ALGO_ASYMMETRY_TERMS_H
#define GRAPNEL_ALGO_ASYMMETRY_TERMS_H

#include "base/hash.h"
#ifndef __OPENCL_C_VERSION__
#include "base/layout.h"
#include "base/pattern.h"
#endif

// A value is a few unsigned words. All words of magnitude 0 count as one, and so do all whose magnitude is
// above `greatest`: for a real, those are the two zeros and the NaNs.
typedef struct {
    GLOBAL const void *data;
    uint64_t per_value, word_size; // An iso storage has no words, since its values cannot differ.
    uint64_t magnitude_bits, greatest;
} Words;

INLINE uint64_t canonical_word(const Words *words, uint64_t k) {
    uint64_t word = words->word_size == 8   ? ((GLOBAL const uint64_t *)words->data)[k]
                    : words->word_size == 4 ? ((GLOBAL const uint32_t *)words->data)[k]
                    : words->word_size == 2 ? ((GLOBAL const uint16_t *)words->data)[k]
                                            : ((GLOBAL const uint8_t *)words->data)[k];
    uint64_t magnitude = word & words->magnitude_bits;
    return magnitude == 0 ? 0 : magnitude > words->greatest ? ~(uint64_t)0 : word;
}

// The terms of (i, j, x) and (j, i, x) cancel.
INLINE uint64_t entry_term(const Words *words, uint64_t position, uint64_t row, uint64_t column) {
    uint64_t hash = 0x2545f4914f6cdd1dU; // Any seed will do but 0, which hash_word keeps at 0.
    for (uint64_t k = 0; k < words->per_value; k++)
        hash = hash_word(hash, canonical_word(words, position * words->per_value + k));
    hash = hash_word(hash_word(hash, lesser(row, column)), greater(row, column));
    return hash * (uint64_t)((row < column) - (row > column));
}

// Returns the term of the k-th entry of a CSR storage, or of the k-th cell in row order, which is on that
// line.
INLINE uint64_t asymmetry_term(const Pattern *pattern, const Layout *layout, const Words *words,
                               uint64_t line, uint64_t k) {
    uint64_t row = pattern_row_of(*pattern, line), column = pattern_column(*pattern, row, k);
    if (pattern_is_sparse(*pattern))
        return entry_term(words, k, row, column);
    uint64_t position = layout_position(*layout, row, column);
    bool exists = band_holds(layout->band, row, column) && pattern_holds(*pattern, position);
    return exists ? entry_term(words, position, row, column) : 0;
}

#endif
