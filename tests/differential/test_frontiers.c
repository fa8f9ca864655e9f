// The device's push, sift, overlay and tables, on a few rows that are wide enough for several tiles, spans
// and slices. The sampled product of full matrices is compared in the same way.
#include "differential/call.h"
#include "differential/context.h"

static const unsigned mask_flags[] = {0, WITH_STRUCTURE, WITH_COMPLEMENT, WITH_COMPLEMENT | WITH_STRUCTURE};

static Sample *sample_in(gn_format format, Extent extent, Tuples tuples) {
    Sample *sample = sample_new(extent, tuples, MADE_BY_BUILD);
    sample->format = format;
    OK(gn_matrix_convert(sample->container.handle, format, NULL));
    return sample;
}

// Each row has about one entry in `spacing` cells. The second row of several is empty.
static Sample *scattered(Dice *dice, Extent extent, Domain domain, GrB_Index spacing, gn_format format) {
    Tuples tuples = {.domain = domain};
    for (GrB_Index row = 0; row < extent.rows; row += row == 0 ? 2 : 1)
        for (GrB_Index column = dice_below(dice, spacing); column < extent.columns;
             column += 1 + dice_below(dice, 2 * spacing - 1))
            tuples_append(&tuples, row, column, element_from_integer(domain, (int64_t)dice_below(dice, 4)));
    return sample_in(format, extent, tuples);
}

static gn_format either_format(bool is_dense) {
    return is_dense ? GN_FORMAT_DENSE_BY_ROW : GN_FORMAT_CSR;
}

// Takes over the call's operands, and gives it an empty output.
static void compare(const char *implementation, Call call, Extent extent, Domain domain) {
    context_set_episode(0, implementation);
    OK(gn_implementation_pin(implementation));
    uint64_t before = tasks_of(implementation);
    call.operand[ROLE_OUTPUT] = sample_new(extent, (Tuples){.domain = domain}, MADE_BY_BUILD);
    call_compare(&call, false);
    cr_expect_gt(tasks_of(implementation), before, "%s did not run", implementation);
    sample_verify(call.operand[ROLE_OUTPUT], false);
    for (Role role = ROLE_OUTPUT; role <= ROLE_OTHER; role++)
        if (call.operand[role])
            sample_free(call.operand[role]);
}

// The bits of `variant` choose the mask's flags and format, and the frontier's. Successive pushes share their
// scratch, so one that left a mark or a sum behind would spoil the next.
static void try_push(Dice *dice, const char *semiring, Extent extent, GrB_Index inner, unsigned variant) {
    const NamedOp *op = named_op(semiring);
    GrB_Index spacing = variant & 16 ? inner / 2 : 2;
    Sample *frontier =
        scattered(dice, matrix_extent(extent.rows, inner), op->x, spacing, either_format(variant & 8));
    Sample *graph =
        scattered(dice, matrix_extent(inner, extent.columns), op->y, extent.columns / 6, GN_FORMAT_CSR);
    Sample *mask = variant ? scattered(dice, extent, DOMAIN_INT32, 3, either_format(variant & 4)) : NULL;
    Call call = {.verb = VERB_MXM,
                 .operand = {NULL, mask, frontier, graph},
                 .op = op,
                 .flags = mask ? mask_flags[variant % 4] : 0};
    compare("mxm_push_opencl", call, extent, op->z);
}

Test(frontiers, pushes_of_a_few_rows) {
    static const char *const semirings[] = {"GrB_PLUS_TIMES_SEMIRING_INT32", "GrB_MIN_PLUS_SEMIRING_FP64",
                                            "GxB_ANY_PAIR_BOOL"};
    differential_start("opencl");
    Dice dice = {context_seed()};
    for (unsigned variant = 0; variant < 32; variant++)
        try_push(&dice, semirings[variant % LENGTH_OF(semirings)], matrix_extent(1 + variant % 5, 2500), 150,
                 variant);
    // These have more tiles than a window, buckets of several steps, and as many rows as a push takes.
    try_push(&dice, semirings[0], matrix_extent(3, 50000), 9000, 0);
    try_push(&dice, semirings[0], matrix_extent(64, 1500), 40, 0);
    differential_stop_on("opencl");
}

// The bits of `variant` choose the mask's flags and format, the input's format, and how many entries it has.
static void try_sifts(Dice *dice, Extent extent, unsigned variant) {
    GrB_Index spacing = variant & 16 ? extent.columns / 8 : 2;
    bool is_dense = variant & 8;
    const char *const names[] = {"select_sift_opencl", "ewise_sift_opencl", "mask_sift_opencl"};
    Call calls[] = {{VERB_SELECT, .op = named_op("GrB_VALUEGT_INT32"), .domain = DOMAIN_INT32,
                     .value = element_from_integer(DOMAIN_INT32, 1)},
                    {VERB_EWISE_MULT, .op = named_op("GrB_MINUS_INT32"),
                     .operand[ROLE_OTHER] = scattered(dice, extent, DOMAIN_INT32, 3, GN_FORMAT_CSR)},
                    {VERB_APPLY, .op = named_op("GrB_IDENTITY_INT32")}};
    // A dense input is sifted only by a mask that lists its cells.
    bool lists_cells = !(variant & 4) && !(mask_flags[variant % 4] & WITH_COMPLEMENT);
    for (size_t k = 0; k < LENGTH_OF(calls) - (is_dense && !lists_cells); k++) {
        calls[k].operand[ROLE_INPUT] =
            scattered(dice, extent, DOMAIN_INT32, spacing, either_format(is_dense));
        calls[k].operand[ROLE_MASK] = scattered(dice, extent, DOMAIN_INT32, 3, either_format(variant & 4));
        calls[k].flags = mask_flags[variant % 4];
        compare(names[k], calls[k], extent, DOMAIN_INT32);
    }
}

Test(frontiers, sifts_of_a_few_rows) {
    differential_start("opencl");
    Dice dice = {context_seed()};
    for (unsigned variant = 0; variant < 32; variant++)
        try_sifts(&dice, matrix_extent(1 + variant % 3 * 2, variant % 5 ? 320 : 3200), variant);
    differential_stop_on("opencl");
}

// The bits of `variant` choose the mask's flags and format, which operand is dense, and how full the other
// is.
static void try_overlay(Dice *dice, GrB_Index size, unsigned variant) {
    Extent extent = matrix_extent(1, size);
    bool is_dense_first = variant & 8;
    Sample *dense = scattered(dice, extent, DOMAIN_INT32, 1 + variant % 3, GN_FORMAT_DENSE_BY_ROW);
    Sample *sparse = scattered(dice, extent, DOMAIN_INT32, variant & 16 ? size / 4 : 2, GN_FORMAT_CSR);
    // A mask that lists few cells would make both operands sparse.
    GrB_Index mask_spacing = variant % 8 < 2 ? 1 : 2;
    Sample *mask =
        variant ? scattered(dice, extent, DOMAIN_INT32, mask_spacing, either_format(variant & 4)) : NULL;
    Call call = {VERB_EWISE_ADD,
                 {NULL, mask, is_dense_first ? dense : sparse, is_dense_first ? sparse : dense},
                 .op = named_op("GrB_MINUS_INT32"),
                 .flags = mask_flags[variant % 4]};
    compare("ewise_overlay_opencl", call, extent, DOMAIN_INT32);
}

Test(frontiers, unions_of_a_dense_row_and_a_sparse_one) {
    differential_start("opencl");
    Dice dice = {context_seed()};
    for (unsigned variant = 0; variant < 32; variant++)
        try_overlay(&dice, 700, variant);
    differential_stop_on("opencl");
}

// The rows of A take several slices, and some of B's are long enough to be searched for a short slice.
static void try_tables(Dice *dice, const char *semiring, GrB_Index inner, GrB_Index a_spacing) {
    const NamedOp *op = named_op(semiring);
    Extent extent = matrix_extent(4, 50);
    Sample *A = scattered(dice, matrix_extent(extent.rows, inner), op->x, a_spacing, GN_FORMAT_CSR);
    Sample *B = scattered(dice, matrix_extent(extent.columns, inner), op->y, 20, GN_FORMAT_CSR);
    Sample *mask = scattered(dice, extent, DOMAIN_INT32, 2, GN_FORMAT_CSR);
    compare("mxm_tables_opencl", (Call){VERB_MXM, {NULL, mask, A, B}, .op = op, .flags = WITH_T1}, extent,
            op->z);
}

Test(frontiers, dot_products_of_wide_rows) {
    differential_start("opencl");
    Dice dice = {context_seed()};
    for (GrB_Index spacing = 2; spacing < 2000; spacing *= 5) {
        try_tables(&dice, "GrB_PLUS_TIMES_SEMIRING_INT32", 6000, spacing);
        try_tables(&dice, "GxB_PLUS_PAIR_INT64", 6000, spacing);
    }
    differential_stop_on("opencl");
}

static Sample *full(Dice *dice, Extent extent, Domain domain) {
    Tuples tuples = {.domain = domain};
    for (GrB_Index row = 0; row < extent.rows; row++)
        for (GrB_Index column = 0; column < extent.columns; column++)
            tuples_append(&tuples, row, column, element_from_integer(domain, (int64_t)dice_below(dice, 9)));
    return sample_in(GN_FORMAT_DENSE_BY_ROW, extent, tuples);
}

static void try_sampled(Dice *dice, const char *semiring, GrB_Index inner, unsigned flags) {
    const NamedOp *op = named_op(semiring);
    Extent extent = matrix_extent(9, 31);
    Sample *A = full(dice, matrix_extent(extent.rows, inner), op->x);
    Extent b_extent =
        flags & WITH_T1 ? matrix_extent(extent.columns, inner) : matrix_extent(inner, extent.columns);
    Sample *B = full(dice, b_extent, op->y);
    Sample *mask = scattered(dice, extent, DOMAIN_INT32, 3, GN_FORMAT_CSR);
    compare("mxm_sampled_opencl", (Call){VERB_MXM, {NULL, mask, A, B}, .op = op, .flags = flags}, extent,
            op->z);
}

// The lengths give teams of 8 and of 2, with and without quads, and rows that no team divides.
Test(frontiers, dot_products_of_full_rows) {
    differential_start("opencl");
    Dice dice = {context_seed()};
    try_sampled(&dice, "GrB_PLUS_TIMES_SEMIRING_INT32", 76, WITH_T1 | WITH_STRUCTURE);
    try_sampled(&dice, "GrB_PLUS_TIMES_SEMIRING_INT32", 32, 0);
    try_sampled(&dice, "GrB_MIN_PLUS_SEMIRING_INT64", 6, WITH_STRUCTURE);
    try_sampled(&dice, "GxB_PLUS_SECOND_INT32", 19, WITH_T1);
    differential_stop_on("opencl");
}

Test(small, a_sampled_product) {
    library_suit_oclgrind();
    differential_start("cpu");
    Dice dice = {context_seed()};
    try_sampled(&dice, "GrB_PLUS_TIMES_SEMIRING_INT32", 44, WITH_T1);
    differential_stop();
}

Test(small, a_few_wide_rows) {
    library_suit_oclgrind();
    differential_start("cpu");
    Dice dice = {context_seed()};
    for (unsigned variant = 0; variant < 2; variant++)
        try_push(&dice, "GrB_PLUS_TIMES_SEMIRING_INT32", matrix_extent(3, variant ? 60 : 1100), 40, variant);
    try_sifts(&dice, matrix_extent(3, 60), 8);
    try_overlay(&dice, 200, 2);
    try_tables(&dice, "GrB_PLUS_TIMES_SEMIRING_INT32", 120, 2);
    try_tables(&dice, "GxB_PLUS_PAIR_INT64", 120, 2);
    differential_stop();
}
