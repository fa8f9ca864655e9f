// Each sparse mxm on rows of every length that it treats differently, under every kind of mask.
#include "differential/call.h"
#include "differential/context.h"

// Row k of B has 2^k entries, so a row of A has as many products as its columns spell in binary.
enum { INNER = 8, COLUMNS = 140 };

// Under the shrunk tuning a tile has up to 128 products, and a longer row goes in a bitmap. A run of rows is
// merged if none has more than 3 entries or 30 products.
static const unsigned beside_limits[] = {0, 1, 3, 4, 7, 8, 9, 0, 31, 32, 33, 127, 128, 129, 255, 2};
static const unsigned tiles_and_bitmap[] = {3, 0, 7, 15, 35, 131};
static const unsigned merged[] = {28, 0, 1, 7, 26, 25, 3, 22};

typedef struct {
    bool exists, is_dense;
    unsigned flags;
} MaskKind;

// The first three are the ways of finding the pattern: without a mask, around one, and inside one.
static const MaskKind mask_kinds[] = {
    {.exists = false},
    {true, false, WITH_COMPLEMENT},
    {true, false, 0},
    {true, false, WITH_STRUCTURE},
    {true, false, WITH_COMPLEMENT | WITH_STRUCTURE},
    {true, true, 0},
    {true, true, WITH_STRUCTURE},
    {true, true, WITH_COMPLEMENT},
    {true, true, WITH_COMPLEMENT | WITH_STRUCTURE},
};

typedef struct {
    const char *implementation, *semiring;
    const unsigned *products; // of each row
    size_t rows, mask_kinds;
    GrB_Index spacing; // between the rows in use
} Trial;

static void add_entry(Dice *dice, Tuples *tuples, GrB_Index row, GrB_Index column) {
    tuples_append(tuples, row, column, random_element(dice, tuples->domain));
}

static Sample *first_factor(Dice *dice, const Trial *trial, Domain domain) {
    Tuples tuples = {.domain = domain};
    for (size_t row = 0; row < trial->rows; row++)
        for (unsigned k = 0; k < INNER; k++)
            if (trial->products[row] >> k & 1)
                add_entry(dice, &tuples, row * trial->spacing, k);
    return sample_new(matrix_extent(trial->rows * trial->spacing, INNER), tuples, MADE_BY_BUILD);
}

static Sample *second_factor(Dice *dice, Domain domain) {
    Tuples tuples = {.domain = domain};
    for (unsigned row = 0; row < INNER; row++)
        for (unsigned k = 0, length = 1u << row; k < length; k++) {
            GrB_Index low = k * COLUMNS / length, high = (k + 1) * COLUMNS / length;
            add_entry(dice, &tuples, row, dice_percent(dice, 50) ? low : low + dice_below(dice, high - low));
        }
    return sample_new(matrix_extent(INNER, COLUMNS), tuples, MADE_BY_BUILD);
}

static Sample *random_mask(Dice *dice, const Trial *trial, Extent extent, bool is_dense) {
    Tuples tuples = {.domain = DOMAIN_INT32};
    for (size_t row = 0; row < trial->rows; row++)
        for (GrB_Index column = 0; column < COLUMNS; column++)
            if (dice_percent(dice, column ? 25 : 60))
                add_entry(dice, &tuples, row * trial->spacing, column);
    Sample *mask = sample_new(extent, tuples, MADE_BY_BUILD);
    mask->format = is_dense ? GN_FORMAT_DENSE_BY_ROW : GN_FORMAT_CSR;
    OK(gn_matrix_convert(mask->container.handle, mask->format, NULL));
    return mask;
}

static void try_masks(Trial trial) {
    Dice dice = {context_seed()};
    const NamedOp *op = named_op(trial.semiring);
    context_set_episode(0, trial.implementation);
    OK(gn_implementation_pin(trial.implementation));
    uint64_t before = tasks_of(trial.implementation);
    Sample *A = first_factor(&dice, &trial, op->x), *B = second_factor(&dice, op->y);
    Extent extent = matrix_extent(A->extent.rows, COLUMNS);
    for (const MaskKind *kind = mask_kinds; kind < mask_kinds + trial.mask_kinds; kind++) {
        if (kind->is_dense && is_huge(extent.rows))
            continue;
        Sample *C = sample_new(extent, (Tuples){.domain = op->z}, MADE_BY_BUILD);
        Sample *mask = kind->exists ? random_mask(&dice, &trial, extent, kind->is_dense) : NULL;
        call_compare(&(Call){.verb = VERB_MXM, .operand = {C, mask, A, B}, .op = op, .flags = kind->flags},
                     false);
        sample_verify(C, false);
        sample_free(C);
        if (mask)
            sample_free(mask);
    }
    cr_expect_gt(tasks_of(trial.implementation), before, "%s did not run", trial.implementation);
    sample_free(A);
    sample_free(B);
}

static void try_in_full(const char *implementation, const char *semiring) {
    Trial trial = {implementation,        semiring, beside_limits, LENGTH_OF(beside_limits),
                   LENGTH_OF(mask_kinds), 1};
    try_masks(trial);
    trial.spacing = HUGE_SIZE / trial.rows;
    if (!strstr(implementation, "vectors")) // which takes only a few rows
        try_masks(trial);
}

Test(sparse_products, cpu) {
    static const char *const names[] = {"mxm_hash_cpu", "mxm_dot_cpu", "mxm_vectors_cpu", "mxm_expand_cpu"};
    static const char *const semirings[] = {"GrB_PLUS_TIMES_SEMIRING_INT32", "GrB_MIN_PLUS_SEMIRING_FP64",
                                            "GrB_MAX_FIRST_SEMIRING_UINT8", "GxB_ANY_PAIR_BOOL",
                                            "GxB_ANY_SECONDI_INT64"};
    differential_start("cpu");
    for (size_t k = 0; k < LENGTH_OF(names); k++)
        for (size_t s = 0; s < LENGTH_OF(semirings); s++)
            try_in_full(names[k], semirings[s]);
    differential_stop_on("cpu");
}

Test(sparse_products, opencl) {
    static const char *const names[] = {"mxm_hash_opencl", "mxm_dot_opencl", "mxm_vectors_opencl",
                                        "mxm_expand_opencl"};
    differential_start("opencl");
    for (size_t k = 0; k < LENGTH_OF(names); k++)
        try_in_full(names[k], "GrB_PLUS_TIMES_SEMIRING_INT32");
    try_in_full("mxm_hash_opencl", "GxB_ANY_PAIR_BOOL");
    try_in_full("mxm_hash_opencl", "GrB_MAX_FIRST_SEMIRING_UINT8");
    static const char *const semirings[] = {"GrB_PLUS_TIMES_SEMIRING_INT32", "GxB_ANY_PAIR_BOOL",
                                            "GrB_MAX_FIRST_SEMIRING_UINT8"};
    for (size_t s = 0; s < LENGTH_OF(semirings); s++)
        try_masks(
            (Trial){"mxm_hash_opencl", semirings[s], merged, LENGTH_OF(merged), LENGTH_OF(mask_kinds), 1});
    differential_stop_on("opencl");
}

// ---- Hubs: rows of B that are so much longer than the mask's that they are searched, and not scanned

// Row r has r % 5 entries, one in each of that many segments. They favour the ends, and some are false.
static Sample *short_mask(Dice *dice, const Trial *trial, Extent extent) {
    Tuples tuples = {.domain = DOMAIN_INT32};
    for (size_t row = 0; row < trial->rows; row++)
        for (GrB_Index k = 0, length = row % 5; k < length; k++) {
            GrB_Index low = k * COLUMNS / length, high = (k + 1) * COLUMNS / length;
            const GrB_Index choices[] = {low, high - 1, low + dice_below(dice, high - low)};
            tuples_append(&tuples, row * trial->spacing, choices[dice_below(dice, LENGTH_OF(choices))],
                          element_from_integer(DOMAIN_INT32, dice_percent(dice, 75)));
        }
    return sample_new(extent, tuples, MADE_BY_BUILD);
}

// The same entries in falling order, as an extraction from their mirror image leaves them.
static Sample *unsorted(Sample *sample) {
    Tuples tuples = tuples_clone(&sample->expected);
    for (size_t k = 0; k < tuples.count; k++)
        tuples.at[k].column = COLUMNS - 1 - tuples.at[k].column;
    tuples_sort(&tuples);
    Sample *mirrored = sample_new(sample->extent, tuples, MADE_BY_BUILD);
    OK(GrB_Matrix_extract(sample->container.handle, NULL, NULL, mirrored->container.handle, GrB_ALL, 0,
                          (GrB_Index[]){COLUMNS - 1, 0, 1}, GxB_BACKWARDS, NULL));
    sample_free(mirrored);
    return sample;
}

static void try_short_mask(Dice *dice, const Trial *trial, unsigned flags, bool is_sorted) {
    const NamedOp *op = named_op(trial->semiring);
    Sample *A = first_factor(dice, trial, op->x), *B = second_factor(dice, op->y);
    Extent extent = matrix_extent(A->extent.rows, COLUMNS);
    Sample *C = sample_new(extent, (Tuples){.domain = op->z}, MADE_BY_BUILD);
    Sample *mask = short_mask(dice, trial, extent);
    Call call = {.verb = VERB_MXM,
                 .operand = {C, is_sorted ? mask : unsorted(mask), A, is_sorted ? B : unsorted(B)},
                 .op = op,
                 .flags = flags};
    uint64_t before = tasks_of(trial->implementation);
    call_compare(&call, false);
    cr_expect_gt(tasks_of(trial->implementation), before, "%s did not run", trial->implementation);
    cr_expect_gt(C->expected.count, 0);
    sample_verify(C, false);
    for (Role role = ROLE_OUTPUT; role <= ROLE_OTHER; role++)
        sample_free(call.operand[role]);
}

// Each row of A takes the longest row of B, and any of the others: so searches and scans add to one sum.
static void try_hubs(const char *implementation, const char *extraction, const char *semiring) {
    Dice dice = {context_seed()};
    unsigned products[64];
    for (size_t row = 0; row < LENGTH_OF(products); row++)
        products[row] = 1u << (INNER - 1) | (unsigned)dice_below(&dice, 1u << INNER);
    context_set_episode(0, implementation);
    OK(gn_implementation_pin(implementation));
    OK(gn_implementation_pin(extraction));
    for (unsigned k = 0; k < 8; k++) {
        Trial trial = {implementation, semiring, products, LENGTH_OF(products),
                       .spacing = k & 4 ? HUGE_SIZE / LENGTH_OF(products) : 1};
        try_short_mask(&dice, &trial, k & 1 ? WITH_STRUCTURE : 0, k & 2);
    }
}

Test(sparse_products, hubs_inside_a_short_mask_on_the_cpu) {
    differential_start("cpu");
    try_hubs("mxm_hash_cpu", "extract_rows_cpu", "GrB_PLUS_TIMES_SEMIRING_INT32");
    try_hubs("mxm_hash_cpu", "extract_rows_cpu", "GrB_MAX_FIRST_SEMIRING_UINT8");
    try_hubs("mxm_hash_cpu", "extract_rows_cpu", "GxB_ANY_PAIR_BOOL");
    try_hubs("mxm_dot_cpu", "extract_rows_cpu", "GrB_PLUS_TIMES_SEMIRING_INT32");
    differential_stop_on("cpu");
}

Test(sparse_products, hubs_inside_a_short_mask_on_opencl) {
    differential_start("opencl");
    try_hubs("mxm_hash_opencl", "extract_rows_opencl", "GrB_PLUS_TIMES_SEMIRING_INT32");
    differential_stop_on("opencl");
}

Test(small, every_bin_of_a_sparse_product) {
    library_suit_oclgrind();
    differential_start("cpu");
    try_masks((Trial){"mxm_hash_opencl", "GrB_PLUS_TIMES_SEMIRING_INT32", tiles_and_bitmap,
                      LENGTH_OF(tiles_and_bitmap), 3, 1});
    try_masks((Trial){"mxm_hash_opencl", "GrB_PLUS_TIMES_SEMIRING_INT32", merged, LENGTH_OF(merged), 1, 1});
    differential_stop();
}
