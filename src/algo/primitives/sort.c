// A radix sort from the least significant digit, over only the bits that keys can have. A pass counts the
// digits in each part of the input, scans the counts in digit-major order, and moves each part's elements to
// the positions that this gives. Every pass is stable, so after it the keys are in order of all digits so
// far.
//
// Source: Satish, Harris and Garland, IPDPS 2009.
#include "algo/primitives/sort.h"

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
    uint64_t count;
    unsigned shift, bits;
} Pass;

// A work-group needs one item for each value of a digit, which limits the digit's width.
static unsigned device_digit_bits(void) {
    return (unsigned)lesser(DEVICE_DIGIT_BITS,
                            bit_length(group_size_within_device(device_tuning()->sort_group)) - 1);
}

static void pass_on_device(Scope *scope, const Pass *pass) {
    static const char *const type_names[ARRAYS] = {"key_t", "first_t", "second_t"};
    Recipe recipe = {.file = &sort_cl, .group_size = group_size_within_device(device_tuning()->sort_group)};
    size_t widest = sizeof(uint32_t);
    for (size_t k = 0; k < ARRAYS; k++) {
        recipe_type(&recipe, type_names[k], element_type(pass->from[k]));
        widest = greater(widest, element_type(pass->from[k])->size);
    }
    recipe_type(&recipe, "word_t", type_unsigned(widest));
    recipe_type(&recipe, "position_t",
                pass->count <= tuning.narrow_limit ? BUILTIN(UINT32) : BUILTIN(UINT64));
    // A tile takes the same local memory whatever its elements.
    uint32_t items =
        widest > sizeof(uint32_t) ? device_tuning()->sort_items / 2 : device_tuning()->sort_items;
    recipe_number(&recipe, "ITEMS", items);
    recipe_number(&recipe, "DIGIT_BITS", device_digit_bits());

    uint64_t tiles = divide_up(pass->count, (uint64_t)recipe.group_size * items);
    uint64_t digits = (uint64_t)1 << pass->bits;
    Buffer *counts = scope_buffer(scope, digits * tiles, sizeof(uint32_t));
    LAUNCH(scope, &recipe, "count_digits", tiles, writes(counts), reads(pass->from[0]), number(pass->count),
           number(pass->shift), number(digits));
    Buffer *positions = scan(scope, counts, pass->count);
    LAUNCH(scope, &recipe, "distribute", tiles, writes(pass->to[0]), writes(pass->to[1]), writes(pass->to[2]),
           reads(pass->from[0]), reads(pass->from[1]), reads(pass->from[2]), reads(positions),
           number(pass->count), number(pass->shift), number(digits));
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

static void pass_on_host(Scope *scope, const Pass *pass) {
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

static void sort(Scope *scope, uint64_t key_limit, Buffer **keys, Buffer **first, Buffer **second,
                 bool is_scratch) {
    if (scope_failed(scope) || key_limit < 2 || (*keys)->count < 2)
        return;
    Buffer *nothing = NULL;
    second = second ? second : &nothing;
    if (*second && sizeof(uint64_t) % (*second)->element_size != 0) {
        // Elements that do not fit a word move only once, after their positions have been sorted.
        Buffer *positions = counting(scope, (*keys)->count);
        sort(scope, key_limit, keys, first, &positions, is_scratch);
        Buffer *unsorted = *second;
        *second = gather(scope, unsorted, positions);
        scope_unpin(scope, is_scratch ? unsorted : NULL);
        return;
    }
    Pass pass = {.from = {*keys, *first, *second}, .count = (*keys)->count};
    unsigned key_bits = bit_length(key_limit - 1);
    pass.bits =
        digit_bits(key_bits, scope_on_device(scope) ? device_digit_bits() : widest_host_digit(pass.count));
    for (; pass.shift < key_bits && !scope_failed(scope); pass.shift += pass.bits) {
        for (size_t k = 0; k < ARRAYS; k++)
            if (pass.from[k] && !pass.to[k])
                pass.to[k] = scope_buffer(scope, pass.count, pass.from[k]->element_size);
        (scope_on_device(scope) ? pass_on_device : pass_on_host)(scope, &pass);
        // Two sets of buffers alternate as input and output. The caller's are overwritten only if they are
        // scratch.
        for (size_t k = 0; k < ARRAYS; k++) {
            Buffer *spare = pass.shift > 0 || is_scratch ? pass.from[k] : NULL;
            pass.from[k] = pass.to[k];
            pass.to[k] = spare;
        }
    }
    for (size_t k = 0; k < ARRAYS; k++)
        scope_unpin(scope, pass.to[k]);
    *keys = pass.from[0];
    *first = pass.from[1];
    *second = pass.from[2];
}

void sort_by_key(Scope *scope, uint64_t key_limit, Buffer **keys, Buffer **first, Buffer **second) {
    sort(scope, key_limit, keys, first, second, false);
}

void sort_scratch_by_key(Scope *scope, uint64_t key_limit, Buffer **keys, Buffer **first, Buffer **second) {
    sort(scope, key_limit, keys, first, second, true);
}
