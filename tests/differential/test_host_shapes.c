// Shapes for which the host's kernels have paths of their own, and which random calls are too small to have.
#include <omp.h>

#include "base/simd.h"
#include "differential/call.h"
#include "differential/context.h"
#include "differential/patterns.h"
#include "support/settings.h"

static Dice dice;

static void start(void) {
    differential_start("cpu");
    dice = (Dice){context_seed()};
    omp_set_num_threads(8);
}

static void stop(void) {
    differential_stop_on("cpu");
}

TestSuite(host_shapes, .init = start, .fini = stop);

// Keeps the operands, but for the output.
static void compare_by(const char *implementation, Call call, Extent extent, Domain domain) {
    context_set_episode(0, implementation);
    OK(gn_implementation_pin(implementation));
    uint64_t before = tasks_of(implementation);
    Sample *output = call.operand[ROLE_OUTPUT] =
        sample_new(extent, (Tuples){.domain = domain}, MADE_BY_BUILD);
    call_compare(&call, false);
    cr_expect_gt(tasks_of(implementation), before, "%s did not run", implementation);
    cr_expect_gt(output->expected.count, 0);
    sample_verify(output, false);
    sample_free(output);
}

// Rows have up to `longest` entries. Each is in its own segment of `spacing` columns, from the diagonal on.
static Tuples band(Domain domain, GrB_Index rows, GrB_Index longest, GrB_Index spacing) {
    Tuples tuples = {.domain = domain};
    for (GrB_Index row = 0; row < rows; row++)
        for (GrB_Index k = 0, length = dice_below(&dice, longest + 1); k < length; k++)
            tuples_append(&tuples, row, row + k * spacing + dice_below(&dice, spacing),
                          random_element(&dice, domain));
    return tuples;
}

// With an entry at that share of the first `used` indices.
static Sample *random_vector(Domain domain, GrB_Index size, GrB_Index used, unsigned percent, Making making) {
    Tuples tuples = {.domain = domain};
    for (GrB_Index k = 0; k < used; k++)
        if (dice_percent(&dice, percent))
            tuples_append(&tuples, k, 0, random_element(&dice, domain));
    return sample_new(vector_extent(size), tuples, making);
}

// Some rows get a NaN, first or second, beside a number.
static void scatter_nans(Tuples *tuples) {
    for (size_t k = 1; k < tuples->count; k++)
        if (tuples->at[k].row == tuples->at[k - 1].row && tuples->at[k].row % 7 == 0) {
            tuples->at[k - tuples->at[k].row % 2].value = element_from_real(tuples->domain, NAN);
            k += 9;
        }
}

static void pull_full_vector(const char *semiring, GrB_Index spacing) {
    enum { ROWS = 2000, LONGEST = 9 };
    const NamedOp *op = named_op(semiring);
    GrB_Index columns = ROWS + LONGEST * spacing;
    Tuples entries = band(op->x, ROWS, LONGEST, spacing);
    if (domain_is_floating(op->x) && !named_op_folds_with(op, "PLUS"))
        scatter_nans(&entries);
    Sample *A = sample_new(matrix_extent(ROWS, columns), entries, MADE_BY_BUILD);
    Sample *u = random_vector(op->y, columns, columns, 100, MADE_BY_BUILD);
    compare_by("mxv_pull_cpu", (Call){.verb = VERB_MXV, .operand = {NULL, NULL, A, u}, .op = op},
               vector_extent(ROWS), op->z);
    sample_free(A);
    sample_free(u);
}

Test(host_shapes, short_and_long_rows_pull_a_full_vector) {
    pull_full_vector("GrB_PLUS_TIMES_SEMIRING_FP32", 3);
    pull_full_vector("GrB_MIN_PLUS_SEMIRING_FP32", 3);
    pull_full_vector("GrB_MAX_FIRST_SEMIRING_FP64", 3);
    pull_full_vector("GrB_MIN_SECOND_SEMIRING_INT64", 3);
    // Too large for the cache, so that it is prefetched.
    pull_full_vector("GrB_PLUS_TIMES_SEMIRING_FP64", 15000);
}

// Few enough edges to be hashed, and many of them meet.
static void push_small_frontier(const char *semiring, GrB_Index rows) {
    enum { SIZE = 1 << 16 };
    static const unsigned flags[] = {0, WITH_STRUCTURE, WITH_COMPLEMENT, WITH_COMPLEMENT | WITH_STRUCTURE};
    const NamedOp *op = named_op(semiring);
    Sample *A = sample_new(matrix_extent(rows, SIZE), band(op->y, rows, 6, 2), MADE_BY_BUILD);
    Sample *u = random_vector(op->x, rows, rows, 80, MADE_BY_BUILD);
    Sample *masks[] = {NULL, random_vector(DOMAIN_INT32, SIZE, 2 * rows, 50, MADE_BY_BUILD),
                       random_vector(DOMAIN_INT32, SIZE, 2 * rows, 50, MADE_BY_OVERWRITE)};
    for (size_t m = 0; m < LENGTH_OF(masks); m++) {
        for (size_t f = 0; f < (masks[m] ? LENGTH_OF(flags) : 1); f++)
            compare_by(
                "mxv_push_cpu",
                (Call){.verb = VERB_VXM, .operand = {NULL, masks[m], A, u}, .op = op, .flags = flags[f]},
                vector_extent(SIZE), op->z);
        if (masks[m])
            sample_free(masks[m]);
    }
    sample_free(A);
    sample_free(u);
}

Test(host_shapes, small_frontiers_push_into_a_long_vector) {
    static const char *const semirings[] = {"GrB_PLUS_TIMES_SEMIRING_INT32", "GxB_ANY_PAIR_BOOL",
                                            "GrB_MAX_TIMES_SEMIRING_INT8"};
    for (size_t k = 0; k < 2 * LENGTH_OF(semirings); k++) {
        // On several threads, and then on one.
        set_tuning("grain", k % 2 ? 1000 : 16);
        push_small_frontier(semirings[k / 2], 200);
    }
}

// The first semiring gives each thread a copy of the hubs. With the second, one thread owns them all, and
// gets the other threads' terms in many rounds.
Test(host_shapes, threads_push_into_a_few_hubs) {
    enum { ROWS = 5000, HUBS = 6 };
    static const char *const semirings[] = {"GrB_PLUS_TIMES_SEMIRING_INT32", "GrB_PLUS_TIMES_SEMIRING_INT16"};
    set_tuning("grain", 16);
    for (size_t k = 0; k < LENGTH_OF(semirings); k++) {
        const NamedOp *op = named_op(semirings[k]);
        Tuples edges = {.domain = op->y};
        for (GrB_Index row = 0; row < ROWS; row++)
            tuples_append(&edges, row, dice_below(&dice, HUBS), random_element(&dice, op->y));
        Sample *A = sample_new(matrix_extent(ROWS, HUBS), edges, MADE_BY_BUILD);
        Sample *u = random_vector(op->x, ROWS, ROWS, 90, MADE_BY_BUILD);
        compare_by("mxv_push_cpu", (Call){.verb = VERB_VXM, .operand = {NULL, NULL, A, u}, .op = op},
                   vector_extent(HUBS), op->z);
        sample_free(A);
        sample_free(u);
    }
}

// One value decides a minimum or a maximum. It is put in each chunk in turn, and behind the last.
Test(host_shapes, long_reductions) {
    enum { SIZE = 3 * 2048 + 77 };
    static const char *const monoids[] = {"GrB_PLUS_MONOID_INT32", "GrB_PLUS_MONOID_FP32",
                                          "GrB_MIN_MONOID_INT64",  "GrB_MIN_MONOID_FP32",
                                          "GrB_MAX_MONOID_INT32",  "GrB_MAX_MONOID_FP64"};
    set_tuning("grain", SIZE);
    for (size_t m = 0; m < LENGTH_OF(monoids); m++)
        for (GrB_Index extreme = 31; extreme < SIZE; extreme += 2049) {
            const NamedOp *op = named_op(monoids[m]);
            Tuples terms = {.domain = op->z};
            for (GrB_Index k = 0; k < SIZE; k++)
                tuples_append(&terms, k, 0, random_element(&dice, op->z));
            terms.at[extreme].value = element_from_integer(op->z, named_op_folds_with(op, "MIN") ? -99 : 99);
            Sample *u = sample_new(vector_extent(SIZE), terms, MADE_BY_BUILD);
            call_compare(
                &(Call){.verb = VERB_REDUCE, .operand = {[ROLE_INPUT] = u}, .op = op, .domain = op->z},
                false);
            sample_free(u);
        }
}

// Threads count only their own columns of the narrow band. Of the wide one, fewer threads count nearly all.
Test(host_shapes, transposes_of_bands) {
    enum { ROWS = 300, LONGEST = 6 };
    static const GrB_Index spacings[] = {2, 120};
    for (size_t k = 0; k < LENGTH_OF(spacings); k++) {
        GrB_Index columns = ROWS + LONGEST * spacings[k];
        Sample *A = sample_new(matrix_extent(ROWS, columns), band(DOMAIN_INT32, ROWS, LONGEST, spacings[k]),
                               MADE_BY_BUILD);
        compare_by("transpose_count_cpu", (Call){.verb = VERB_TRANSPOSE, .operand = {[ROLE_INPUT] = A}},
                   matrix_extent(columns, ROWS), DOMAIN_INT32);
        sample_free(A);
    }
}

// The product's rows have from no entries to over a hundred, and are sorted when they are read.
static void multiply_bands(void) {
    enum { ROWS = 150, INNER = 180, COLUMNS = 300 };
    Sample *A = sample_new(matrix_extent(ROWS, INNER), band(DOMAIN_INT32, ROWS, 14, 2), MADE_BY_BUILD);
    Sample *B = sample_new(matrix_extent(INNER, COLUMNS), band(DOMAIN_INT32, INNER, 40, 3), MADE_BY_BUILD);
    uint64_t sorts = tasks_of("copy_sort_rows_cpu");
    Call call = {
        .verb = VERB_MXM, .operand = {NULL, NULL, A, B}, .op = named_op("GrB_PLUS_TIMES_SEMIRING_INT32")};
    compare_by("mxm_hash_cpu", call, matrix_extent(ROWS, COLUMNS), DOMAIN_INT32);
    cr_expect_gt(tasks_of("copy_sort_rows_cpu"), sorts);
    sample_free(A);
    sample_free(B);
}

Test(host_shapes, rows_are_sorted_with_either_width_of_vector) {
    multiply_bands();
    simd_limit(SIMD_BASELINE);
    multiply_bands();
}

// Marks count the entries, which are then too many for them to place.
Test(host_shapes, a_product_outgrows_narrow_offsets) {
    set_tuning("narrow_limit", 5000);
    multiply_bands();
}

static const unsigned mask_flags[] = {0, WITH_STRUCTURE | WITH_REPLACE, WITH_COMPLEMENT,
                                      WITH_COMPLEMENT | WITH_STRUCTURE | WITH_REPLACE};

// Its blocks are empty, thin, half full and full in turn, and the period shifts that order.
static Sample *patchy_vector(Domain domain, GrB_Index size, GrB_Index period) {
    static const unsigned percents[] = {0, 4, 50, 100, 100};
    Tuples tuples = {.domain = domain};
    for (GrB_Index k = 0; k < size; k++)
        if (dice_percent(&dice, percents[k / period % LENGTH_OF(percents)]))
            tuples_append(&tuples, k, 0, random_element(&dice, domain));
    return sample_new(vector_extent(size), tuples, MADE_BY_OVERWRITE);
}

static void compare_in_place(Call call, Sample *output) {
    call.operand[ROLE_OUTPUT] = output;
    call_compare(&call, false);
    sample_verify(output, false);
    sample_free(output);
}

// A block's values are listed, chosen or taken whole, by how many of its flags are set.
Test(host_shapes, dense_vectors_with_gaps) {
    enum { SIZE = 6000 };
    static const Domain domains[] = {DOMAIN_INT8, DOMAIN_INT16, DOMAIN_INT32, DOMAIN_INT64};
    set_tuning("grain", 1000);
    set_tuning("least_fused", 2 * SIZE);
    for (size_t d = 0; d < LENGTH_OF(domains); d++) {
        Sample *u = patchy_vector(domains[d], SIZE, 512), *v = patchy_vector(DOMAIN_INT32, SIZE, 700);
        Sample *mask = patchy_vector(domains[d], SIZE, 1100);
        for (size_t k = 0; k < 4 * LENGTH_OF(mask_flags); k++) {
            Call call = {.verb = k % 2 ? VERB_EWISE_ADD : VERB_EWISE_MULT,
                         .operand = {NULL, mask, u, v},
                         .op = named_op("GrB_MINUS_INT32"),
                         .accum = k / 2 % 2 ? named_op("GrB_PLUS_INT64") : NULL,
                         .flags = mask_flags[k / 4]};
            compare_in_place(call, patchy_vector(domains[d], SIZE, 900));
        }
        sample_free(u);
        sample_free(v);
        sample_free(mask);
    }
}

// The rows are longer than a block of hits.
Test(host_shapes, long_rows_pull_a_vector_with_gaps) {
    enum { ROWS = 40, LONGEST = 700, COLUMNS = ROWS + 2 * LONGEST };
    static const char *const semirings[] = {"GrB_PLUS_TIMES_SEMIRING_INT32", "GrB_MIN_PLUS_SEMIRING_FP32"};
    set_tuning("grain", 8000);
    for (size_t k = 0; k < LENGTH_OF(semirings); k++) {
        const NamedOp *op = named_op(semirings[k]);
        Sample *A = sample_new(matrix_extent(ROWS, COLUMNS), band(op->x, ROWS, LONGEST, 2), MADE_BY_BUILD);
        Sample *u = patchy_vector(op->y, COLUMNS, 130), *mask = patchy_vector(DOMAIN_INT32, ROWS, 8);
        compare_by("mxv_pull_cpu", (Call){.verb = VERB_MXV, .operand = {NULL, mask, A, u}, .op = op},
                   vector_extent(ROWS), op->z);
        sample_free(A);
        sample_free(u);
        sample_free(mask);
    }
}

static Sample *random_matrix(Domain domain, GrB_Index rows, GrB_Index columns, unsigned most_percent) {
    Tuples tuples = {.domain = domain};
    for (GrB_Index row = 0; row < rows; row++)
        for (GrB_Index column = 0, percent = dice_below(&dice, most_percent + 1); column < columns; column++)
            if (dice_percent(&dice, (unsigned)percent))
                tuples_append(&tuples, row, column, random_element(&dice, domain));
    return sample_new(matrix_extent(rows, columns), tuples, MADE_BY_BUILD);
}

// Some rows of the product are full long before their last term, and others never are.
Test(host_shapes, products_that_fill_narrow_rows) {
    enum { ROWS = 70, INNER = 200, COLUMNS = 300 };
    static const char *const semirings[] = {"GrB_PLUS_TIMES_SEMIRING_INT32", "GrB_MAX_TIMES_SEMIRING_INT8",
                                            "GxB_ANY_PAIR_BOOL"};
    static const char *const implementations[] = {"mxm_narrow_cpu", "mxm_hash_cpu"};
    for (size_t k = 0; k < 2 * LENGTH_OF(semirings); k++) {
        const NamedOp *op = named_op(semirings[k / 2]);
        // The product is dense, and then CSR.
        Sample *A = random_matrix(op->x, ROWS, INNER, k % 2 ? 6 : 70),
               *B = random_matrix(op->y, INNER, COLUMNS, 25);
        Sample *mask = random_matrix(DOMAIN_INT32, ROWS, COLUMNS, 60);
        for (size_t m = 0; m < 2 * LENGTH_OF(implementations); m++) {
            Call call = {.verb = VERB_MXM, .operand = {NULL, m % 2 ? mask : NULL, A, B}, .op = op};
            call.flags = m % 2 ? WITH_COMPLEMENT : 0;
            compare_by(implementations[m / 2], call, matrix_extent(ROWS, COLUMNS), op->z);
        }
        sample_free(A);
        sample_free(B);
        sample_free(mask);
    }
}
