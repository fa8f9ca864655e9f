// A radix sort from the least significant digit, over only the bits that keys can have. A pass counts the
// digits in each part of the input, scans the counts in digit-major order, and moves each part's elements to
// the positions that this gives. Every pass is stable, so after it the keys are in order of all digits so
// far.
//
// If only the keys' offsets are wanted, each pass on the device *drops* its digit, so the keys shrink to 16
// bits, to 8 and to nothing. The elements that agree in the dropped digits form a *segment*, and a table of
// where the segments start stands in for those digits. After the last pass, that table is the offsets.
//
// Source: Satish, Harris and Garland, IPDPS 2009.
#include "algo/primitives/sort.h"

#include <limits.h>

#include "algo/primitives/move.h"
#include "algo/primitives/pattern.h"
#include "algo/primitives/radix.h"
#include "algo/primitives/scan.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile sort_cl;

enum { ARRAYS = 3, DEVICE_DIGIT_BITS = 8 };

typedef struct {
    Buffer *from[ARRAYS], *to[ARRAYS]; // the keys, then what moves with them
    uint64_t count, key_limit;
    unsigned shift, bits;
    bool is_scratch; // the first pass's input may be overwritten
    bool drops_digits;
    Buffer *segment_starts; // missing until a digit has been dropped
} Pass;

// A work-group needs one item for each value of a digit, which limits the digit's width.
static unsigned device_digit_bits(void) {
    return (unsigned)lesser(DEVICE_DIGIT_BITS,
                            bit_length(group_size_within_device(device_tuning()->sort_group)) - 1);
}

// A tile takes the same local memory whatever its elements. Short keys share the program of 32-bit ones.
static Recipe pass_recipe(const Pass *pass, uint64_t *tiles) {
    static const char *const type_names[ARRAYS] = {"key_t", "first_t", "second_t"};
    Recipe recipe = {.file = &sort_cl, .group_size = group_size_within_device(device_tuning()->sort_group)};
    size_t widest = sizeof(uint32_t);
    for (size_t k = 0; k < ARRAYS; k++) {
        Type *type = element_type(k == 0 && pass->drops_digits ? NULL : pass->from[k]);
        recipe_type(&recipe, type_names[k], type);
        widest = greater(widest, type->size);
    }
    recipe_type(&recipe, "word_t", type_unsigned(widest));
    recipe_type(&recipe, "position_t",
                pass->count <= tuning.narrow_limit ? BUILTIN(UINT32) : BUILTIN(UINT64));
    uint32_t items =
        widest > sizeof(uint32_t) ? device_tuning()->sort_items / 2 : device_tuning()->sort_items;
    recipe_number(&recipe, "ITEMS", items);
    recipe_number(&recipe, "DIGIT_BITS", device_digit_bits());
    *tiles = divide_up(pass->count, (uint64_t)recipe.group_size * items);
    return recipe;
}

static void split_segments(Scope *scope, Pass *pass, const Recipe *recipe, Buffer *positions) {
    uint64_t segments = (uint64_t)1 << pass->shift, parts = lesser(segments << pass->bits, pass->key_limit);
    Buffer *starts = scope_indices(scope, parts + 1, pass->count);
    LAUNCH(scope, recipe, "split_segments", segments, writes(starts), reads(pass->segment_starts),
           reads(pass->from[0]), number(pass->from[0]->element_size), reads(positions), number(pass->count),
           number(pass->bits), number(parts));
    scope_unpin(scope, pass->segment_starts);
    pass->segment_starts = starts;
}

static void pass_on_device(Scope *scope, Pass *pass) {
    uint64_t tiles = 0, shift = pass->drops_digits ? 0 : pass->shift, key_size = pass->from[0]->element_size;
    Recipe recipe = pass_recipe(pass, &tiles);
    Buffer *counts = scope_buffer(scope, tiles << pass->bits, sizeof(uint32_t));
    LAUNCH(scope, &recipe, "count_digits", tiles, writes(counts), reads(pass->from[0]), number(key_size),
           number(pass->count), number(shift), number(pass->bits));
    Buffer *positions = scan(scope, counts, pass->count);
    if (pass->drops_digits)
        split_segments(scope, pass, &recipe, positions);
    LAUNCH(scope, &recipe, "distribute", tiles, writes(pass->to[0]), writes(pass->to[1]), writes(pass->to[2]),
           reads(pass->from[0]), reads(pass->from[1]), reads(pass->from[2]), reads(positions),
           number(key_size), number(pass->to[0] ? pass->to[0]->element_size : 0), number(pass->count),
           number(shift), number(pass->bits), number(pass->drops_digits ? pass->bits : 0));
    scope_unpin(scope, counts);
    scope_unpin(scope, positions);
}

static uint64_t digit_of(const Pass *pass, Indices keys, uint64_t k) {
    return index_at(keys, k) >> pass->shift & ((1U << pass->bits) - 1);
}

static void distribute_range(const Pass *pass, Indices keys, const Run *from, const Run *to, uint64_t *next,
                             Range range) {
    uint64_t positions[BLOCK];
    for (uint64_t first = range.begin; first < range.end; first += BLOCK) {
        uint64_t count = lesser(BLOCK, range.end - first);
        for (uint64_t k = 0; k < count; k++)
            positions[k] = next[digit_of(pass, keys, first + k)]++;
        for (size_t array = 0; array < ARRAYS; array++)
            if (from[array].data)
                values_copy(run_at(to[array], positions), run_from(from[array], first), count);
    }
}

static void pass_on_host(Scope *scope, Pass *pass) {
    Type elements[ARRAYS];
    Run from[ARRAYS], to[ARRAYS];
    for (size_t k = 0; k < ARRAYS; k++) {
        elements[k] = type_opaque(pass->from[k] ? pass->from[k]->element_size : 0);
        from[k] = (Run){.data = (void *)host_read(scope, pass->from[k]), .type = &elements[k]};
        to[k] = (Run){.data = host_write(scope, pass->to[k]), .type = &elements[k]};
    }
    int parts = threads_for(pass->count);
    uint64_t digits = (uint64_t)1 << pass->bits, cells = digits * (uint64_t)parts;
    Indices keys = host_read_indices(scope, pass->from[0]);
    uint64_t *table = scope_array(scope, cells, sizeof *table);
    if (scope_failed(scope))
        return;
    memset(table, 0, cells * sizeof *table);
    FOR_EACH_PART(part, parts, {
        const Pass own = *pass;
        Range range = range_part(own.count, parts, part);
        for (uint64_t k = range.begin; k < range.end; k++)
            table[digits * (uint64_t)part + digit_of(&own, keys, k)]++;
    });
    offsets_from_counts(table, digits, parts);
    FOR_EACH_PART(part, parts,
                  distribute_range(pass, keys, from, to, table + digits * (uint64_t)part,
                                   range_part(pass->count, parts, part)));
}

// Gives the size of the elements that the pass writes to that array, or 0 if it writes none.
static size_t output_size(const Pass *pass, size_t array) {
    if (array > 0 || !pass->drops_digits)
        return pass->from[array] ? pass->from[array]->element_size : 0;
    size_t bytes = divide_up(bit_length((pass->key_limit - 1) >> pass->shift >> pass->bits), CHAR_BIT);
    return bytes > sizeof(uint16_t) ? sizeof(uint32_t) : bytes;
}

// Two sets of buffers alternate as input and output.
static void run_pass(Scope *scope, Pass *pass) {
    for (size_t k = 0; k < ARRAYS; k++) {
        size_t size = output_size(pass, k);
        if (pass->to[k] && pass->to[k]->element_size == size)
            continue;
        scope_unpin(scope, pass->to[k]);
        pass->to[k] = size ? scope_buffer(scope, pass->count, size) : NULL;
    }
    (scope_on_device(scope) ? pass_on_device : pass_on_host)(scope, pass);
    for (size_t k = 0; k < ARRAYS; k++) {
        Buffer *spare = pass->shift > 0 || pass->is_scratch ? pass->from[k] : NULL;
        pass->from[k] = pass->to[k];
        pass->to[k] = spare;
    }
}

// The digits are about equally wide. The wider ones come last, which leaves fewer segments to split.
static void run_passes(Scope *scope, Pass *pass) {
    unsigned key_bits = bit_length(pass->key_limit - 1),
             widest = scope_on_device(scope) ? device_digit_bits() : widest_host_digit(pass->count);
    for (unsigned left = (unsigned)divide_up(key_bits, widest); left > 0 && !scope_failed(scope); left--) {
        pass->bits = (key_bits - pass->shift) / left;
        run_pass(scope, pass);
        pass->shift += pass->bits;
    }
    for (size_t k = 0; k < ARRAYS; k++)
        scope_unpin(scope, pass->to[k]);
}

// Replaces the keys by the sorted ones, or by their offsets if the passes drop their digits.
static void sort(Scope *scope, Pass pass, Buffer **keys, Buffer **first, Buffer **second) {
    if (scope_failed(scope) || pass.key_limit < 2 || (*keys)->count < 2)
        return;
    Buffer *nothing = NULL;
    second = second ? second : &nothing;
    if (*second && sizeof(uint64_t) % (*second)->element_size != 0) {
        // Elements that do not fit a word move only once, after their positions have been sorted.
        Buffer *positions = counting(scope, (*keys)->count);
        sort(scope, pass, keys, first, &positions);
        Buffer *unsorted = *second;
        *second = gather(scope, unsorted, positions);
        scope_unpin(scope, pass.is_scratch ? unsorted : NULL);
        return;
    }
    pass.count = (*keys)->count;
    pass.from[0] = *keys;
    pass.from[1] = *first;
    pass.from[2] = *second;
    run_passes(scope, &pass);
    *keys = pass.drops_digits ? pass.segment_starts : pass.from[0];
    *first = pass.from[1];
    *second = pass.from[2];
}

void sort_by_key(Scope *scope, uint64_t key_limit, Buffer **keys, Buffer **first, Buffer **second) {
    sort(scope, (Pass){.key_limit = key_limit}, keys, first, second);
}

void sort_scratch_by_key(Scope *scope, uint64_t key_limit, Buffer **keys, Buffer **first, Buffer **second) {
    sort(scope, (Pass){.key_limit = key_limit, .is_scratch = true}, keys, first, second);
}

// Splitting the segments takes time for each possible key, and saves time for each element.
Buffer *sort_to_offsets(Scope *scope, uint64_t key_limit, Buffer *keys, Buffer **first, Buffer **second) {
    enum { LEAST_ELEMENTS_PER_KEY = 4 };
    if (scope_failed(scope))
        return NULL;
    uint64_t count = keys->count;
    bool drops_digits = scope_on_device(scope) && keys->element_size == sizeof(uint32_t) && key_limit > 1 &&
                        count / LEAST_ELEMENTS_PER_KEY >= key_limit;
    sort(scope, (Pass){.key_limit = key_limit, .drops_digits = drops_digits}, &keys, first, second);
    return drops_digits ? keys : offsets_of_rows(scope, keys, count, key_limit);
}
