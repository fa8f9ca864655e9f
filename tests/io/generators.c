// The generated graphs have the shapes that are documented.
#include "io/scratch.h"

#include <omp.h>

TestSuite(generators, .init = start_on_the_cpu, .fini = library_stop);

// Asserts what all have in common: FP32, simple, undirected, and whole weights from 1 to 255.
static loaded_entries generate(const char *argument, GrB_Index vertices) {
    GrB_Matrix A = load_matrix(argument, NULL);
    GrB_Index rows = 0;
    GrB_Type type = NULL;
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GxB_Matrix_type(&type, A));
    cr_assert(rows == vertices && type == GrB_FP32);
    loaded_entries entries = entries_of(A);
    GrB_Index sound = 0;
    for (GrB_Index k = 0; k < entries.count; k++) {
        double weight = entries.values[k];
        double mirrored = 0;
        OK(GrB_Matrix_extractElement_FP64(&mirrored, A, entries.columns[k], entries.rows[k]));
        sound += entries.rows[k] != entries.columns[k] && weight == mirrored && weight == floor(weight) &&
                 weight >= 1 && weight <= 255;
    }
    cr_expect_eq(sound, entries.count, "%s", argument);
    OK(GrB_Matrix_free(&A));
    return entries;
}

enum { VERTICES = 1 << 12, DRAWS = 16 * VERTICES };

static int highest_degree(const loaded_entries *entries) {
    int degrees[VERTICES] = {0};
    int highest = 0;
    for (GrB_Index k = 0; k < entries->count; k++)
        if (++degrees[entries->rows[k]] > highest)
            highest = degrees[entries->rows[k]];
    return highest;
}

// Cells with a, b, c and d levels in the four quadrants are hit by a draw, or by its mirror, with the chance
// 2 * 0.57^a * 0.19^(b + c) * 0.05^d. They are on the diagonal if b + c = 0.
static double expected_kronecker_entries(int scale) {
    double entries = 0;
    for (int a = 0; a < scale; a++) {
        for (int d = 0; a + d < scale; d++) {
            int off = scale - a - d;
            double cells =
                tgamma(scale + 1) / (tgamma(a + 1) * tgamma(d + 1) * tgamma(off + 1)) * pow(2, off);
            double chance = 2 * pow(0.57, a) * pow(0.19, off) * pow(0.05, d);
            entries += cells * (1 - pow(1 - chance, DRAWS));
        }
    }
    return entries;
}

Test(generators, kronecker_is_skewed_and_shuffled) {
    loaded_entries entries = generate("gen:kron:12", VERTICES);
    cr_expect_float_eq((double)entries.count / expected_kronecker_entries(12), 1, 0.01);
    cr_expect_gt(highest_degree(&entries), 1000);
    // Unshuffled, each bit would be clear in three quarters of the entries' rows.
    for (int bit = 0; bit < 12; bit++) {
        double set = 0;
        for (GrB_Index k = 0; k < entries.count; k++)
            set += (double)(entries.rows[k] >> bit & 1);
        cr_expect_float_eq(set / (double)entries.count, 0.5, 0.1, "bit %d", bit);
    }
    entries_free(&entries);
}

Test(generators, uniform_is_even_in_degree_and_weight) {
    loaded_entries entries = generate("gen:urand:12", VERTICES);
    cr_expect(entries.count > 2 * DRAWS * 99 / 100 && entries.count <= 2 * (GrB_Index)DRAWS);
    cr_expect_lt(highest_degree(&entries), 70);
    int uses[256] = {0};
    for (GrB_Index k = 0; k < entries.count; k++)
        uses[(int)entries.values[k]]++;
    for (int weight = 1; weight <= 255; weight++)
        cr_expect(uses[weight] > 350 && uses[weight] < 700, "weight %d: %d uses", weight, uses[weight]);
    entries_free(&entries);
}

static void expect_grid(const char *argument, GrB_Index width, GrB_Index height) {
    loaded_entries entries = generate(argument, width * height);
    GrB_Index neighbours = 0;
    for (GrB_Index k = 0; k < entries.count; k++) {
        GrB_Index u = entries.rows[k];
        GrB_Index v = entries.columns[k];
        neighbours +=
            abs((int)(u % width) - (int)(v % width)) + abs((int)(u / width) - (int)(v / width)) == 1;
    }
    cr_expect_eq(neighbours, entries.count);
    GrB_Index whole_grid = 2 * (width * (height - 1) + height * (width - 1));
    cr_expect_float_eq((double)entries.count / (double)whole_grid, 0.65, 0.015);
    entries_free(&entries);
}

Test(generators, grids_keep_65_percent_of_their_edges) {
    expect_grid("gen:grid:14", 128, 128);
    expect_grid("gen:grid:13", 128, 64);
}

Test(generators, the_smallest_scale) {
    const char *arguments[] = {"gen:kron:1", "gen:urand:1", "gen:grid:1"};
    for (size_t k = 0; k < 3; k++) {
        loaded_entries entries = generate(arguments[k], 2);
        cr_expect(entries.count == 2 || (k == 2 && entries.count == 0));
        entries_free(&entries);
    }
}

static uint64_t fingerprint(const char *argument, uint64_t seed, int threads) {
    omp_set_num_threads(threads);
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.seed = seed;
    GrB_Matrix A = load_matrix(argument, &options);
    loaded_entries entries = entries_of(A);
    uint64_t hash = entries.count;
    for (GrB_Index k = 0; k < entries.count; k++)
        hash = hash * 1099511628211U +
               (entries.rows[k] << 40 | entries.columns[k] << 8 | (uint64_t)entries.values[k]);
    entries_free(&entries);
    OK(GrB_Matrix_free(&A));
    return hash;
}

Test(generators, the_seed_matters_and_the_threads_do_not) {
    const char *arguments[] = {"gen:kron:13", "gen:urand:13", "gen:grid:17"};
    for (size_t k = 0; k < 3; k++) {
        uint64_t alone = fingerprint(arguments[k], 1, 1);
        cr_expect_eq(fingerprint(arguments[k], 1, 3), alone, "%s", arguments[k]);
        cr_expect_neq(fingerprint(arguments[k], 2, 1), alone, "%s", arguments[k]);
    }
}

Test(generators, wrong_arguments) {
    expect_refusal("gen:", 0, "gen:kron:SCALE");
    expect_refusal("gen:kron", 0, "gen:kron:SCALE");
    expect_refusal("gen:tree:4", 0, "gen:kron:SCALE");
    const char *scales[] = {"gen:kron:", "gen:kron:0", "gen:kron:31", "gen:urand:-4", "gen:grid:4x"};
    for (size_t k = 0; k < sizeof scales / sizeof *scales; k++)
        expect_refusal(scales[k], 0, "from 1 to 30");
}
