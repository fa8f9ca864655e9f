// Work on flagged values takes one of two ways. If few flags are set, their positions are listed. Otherwise
// vectorised loops compute the whole block, and the flags choose which results are kept.
#include "base/flags.h"

#include "base/simd.h"

enum { WORD = sizeof(uint64_t), FLAGS_PER_LISTED = 8 };

static uint64_t word_at(const uint8_t *flags) {
    uint64_t word;
    memcpy(&word, flags, sizeof word);
    return word;
}

// A block's words are added up first, which leaves at most 32 in each byte.
uint64_t flags_count(const uint8_t *flags, uint64_t count) {
    const uint64_t even_bytes = 0x00ff00ff00ff00ffU, one_in_each_field = 0x0001000100010001U;
    uint64_t total = 0, k = 0;
    while (k + WORD <= count) {
        uint64_t sums = 0, words = lesser(BLOCK, count - k) / WORD;
        for (uint64_t word = 0; word < words; word++)
            sums += word_at(flags + k + word * WORD);
        total += ((sums & even_bytes) + (sums >> 8 & even_bytes)) * one_in_each_field >> 48;
        k += words * WORD;
    }
    for (; k < count; k++)
        total += flags[k];
    return total;
}

// A slot is overwritten until a set flag moves the list on to the next.
INLINE size_t append_flagged(uint64_t *positions, const uint8_t *flags, uint64_t first, size_t count) {
    size_t length = 0;
    for (size_t k = 0; k < count; k++) {
        positions[length] = first + k;
        length += flags[k];
    }
    return length;
}

size_t flags_list(uint64_t *positions, const uint8_t *flags, uint64_t first, size_t count) {
    size_t length = 0, k = 0;
    for (; k + WORD <= count; k += WORD)
        if (word_at(flags + k))
            length += append_flagged(positions + length, flags + k, first + k, WORD);
    return length + append_flagged(positions + length, flags + k, first + k, count - k);
}

const uint8_t *flags_from(const uint8_t *flags, uint64_t first) {
    static const uint8_t all_set[BLOCK] = {[0 ... BLOCK - 1] = 1};
    return flags ? flags + first : all_set;
}

// ---- Masks

INLINE void find_truths(uint8_t *restrict truths, Mask mask, uint64_t first, size_t count) {
    if (mask.truth_bits >> 32)
        for (size_t k = 0; k < count; k++)
            truths[k] = (((const uint64_t *)mask.values)[first + k] & mask.truth_bits) != 0;
    else if (mask.truth_bits >> 16)
        for (size_t k = 0; k < count; k++)
            truths[k] = (((const uint32_t *)mask.values)[first + k] & (uint32_t)mask.truth_bits) != 0;
    else
        for (size_t k = 0; k < count; k++)
            truths[k] = mask_value_is_true(mask, first + k);
}

INLINE void find_allowed(uint8_t *restrict allowed, Mask mask, uint64_t first, size_t count) {
    const uint8_t *present = flags_from(mask.pattern.present, first), complement = mask.complement;
    if (mask.values)
        find_truths(allowed, mask, first, count);
    else
        memset(allowed, 1, count);
    for (size_t k = 0; k < count; k++)
        allowed[k] = (allowed[k] & present[k]) ^ complement;
}

SIMD_DEFINE(find_allowed, (uint8_t * allowed, const Mask *mask, uint64_t first, size_t count),
            find_allowed(allowed, *mask, first, count))

void flags_of_mask(uint8_t *allowed, Mask mask, uint64_t first, size_t count) {
    static __typeof__(&find_allowed_baseline) const by_level[SIMD_LEVELS] = SIMD_TABLE(find_allowed);
    by_level[simd_level()](allowed, &mask, first, count);
}

// ---- Choosing

// The compiler vectorises each of these two loops only at the full width of its word.
INLINE void choose_narrow(char *z, const uint8_t *flags, const char *x, const char *y, size_t count,
                          size_t size) {
    for (size_t k = 0; k < count; k++) {
        uint32_t chosen = 0 - (uint32_t)flags[k], left = 0, right = 0;
        memcpy(&left, x + k * size, size);
        memcpy(&right, y + k * size, size);
        left = (left & chosen) | (right & ~chosen);
        memcpy(z + k * size, &left, size);
    }
}

INLINE void choose_words(char *z, const uint8_t *flags, const char *x, const char *y, size_t count) {
    for (size_t k = 0; k < count; k++) {
        uint64_t chosen = 0 - (uint64_t)flags[k], left, right;
        memcpy(&left, x + k * sizeof left, sizeof left);
        memcpy(&right, y + k * sizeof right, sizeof right);
        left = (left & chosen) | (right & ~chosen);
        memcpy(z + k * sizeof left, &left, sizeof left);
    }
}

INLINE void choose_bytes(uint8_t *z, const uint8_t *flags, const uint8_t *x, const uint8_t *y, size_t count) {
    for (size_t k = 0; k < count; k++)
        z[k] = (uint8_t)((x[k] & -flags[k]) | (y[k] & (flags[k] - 1)));
}

INLINE void choose(void *z, const uint8_t *flags, const void *x, const void *y, size_t count, size_t size) {
    switch (size) {
    case 1: choose_bytes(z, flags, x, y, count); break;
    case 2: choose_narrow(z, flags, x, y, count, 2); break;
    case 4: choose_narrow(z, flags, x, y, count, 4); break;
    default: choose_words(z, flags, x, y, count); break;
    }
}

SIMD_DEFINE(choose, (void *z, const uint8_t *flags, const void *x, const void *y, size_t count, size_t size),
            choose(z, flags, x, y, count, size))

void flags_choose(void *z, const uint8_t *flags, const void *x, const void *y, size_t count, size_t size) {
    static __typeof__(&choose_baseline) const by_level[SIMD_LEVELS] = SIMD_TABLE(choose);
    by_level[simd_level()](z, flags, x, y, count, size);
}

void flags_clear_gaps(void *z, const uint8_t *flags, const void *x, size_t count, size_t size) {
    static const uint64_t zeros[BLOCK];
    flags_choose(z, flags, x, zeros, count, size);
}

// ---- Values

static bool fits_word(const Run *run) {
    return !run->data || WORD % run->type->size == 0;
}

static Run without_gaps(uint64_t *block, const uint8_t *flags, Run run, size_t count) {
    if (!run.data || run.iso)
        return run;
    flags_clear_gaps(block, flags, run_element(&run, 0), count, run.type->size);
    return (Run){.data = block, .type = run.type};
}

// Positions in the result count from the start of the block.
static Run listed(Run run, const uint64_t *positions) {
    run.data = run.data ? run_element(&run, 0) : NULL;
    return run_at(run_from(run, 0), positions);
}

static void keep_flagged(Run z, const uint8_t *flags, const void *results, size_t count) {
    flags_choose(run_element(&z, 0), flags, results, run_element(&z, 0), count, z.type->size);
}

void values_copy_where(const uint8_t *flags, Run z, Run x, size_t count) {
    uint64_t set = flags_count(flags, count), block[BLOCK], results[BLOCK];
    if (set == 0)
        return;
    if (set == count) {
        values_copy(z, x, count);
    } else if (set < count / FLAGS_PER_LISTED || !fits_word(&z) || !fits_word(&x)) {
        flags_list(block, flags, 0, count);
        values_copy(listed(z, block), listed(x, block), set);
    } else if (x.type == z.type && !x.iso) {
        keep_flagged(z, flags, run_element(&x, 0), count);
    } else {
        values_copy((Run){.data = results, .type = z.type}, without_gaps(block, flags, x, count), count);
        keep_flagged(z, flags, results, count);
    }
}

// A user's function must see only entries, and a mathematical one is too slow to waste on gaps.
static bool is_cheap(const Function *f) {
    return f->opcode != OP_USER && !opcode_is_mathematics(f->opcode);
}

void values_map_where(const uint8_t *flags, const Function *f, Run z, Run first, Run second, size_t count) {
    uint64_t set = flags_count(flags, count), blocks[2][BLOCK], results[BLOCK];
    if (set == 0)
        return;
    if (set == count) {
        values_map(f, z, first, second, NULL, NULL, count);
    } else if (set < count / FLAGS_PER_LISTED || !is_cheap(f) || !fits_word(&z) || !fits_word(&first) ||
               !fits_word(&second)) {
        flags_list(blocks[0], flags, 0, count);
        values_map(f, listed(z, blocks[0]), listed(first, blocks[0]), listed(second, blocks[0]), NULL, NULL,
                   set);
    } else {
        values_map(f, (Run){.data = results, .type = z.type}, without_gaps(blocks[0], flags, first, count),
                   without_gaps(blocks[1], flags, second, count), NULL, NULL, count);
        keep_flagged(z, flags, results, count);
    }
}
