// What is saved loads again with the same ids and the same bits.
#include "io/listing.h"
#include "support/dice.h"

#include <signal.h>
#include <sys/resource.h>

TestSuite(saving, .init = start_in_scratch_folder, .fini = stop_in_scratch_folder);

static void expect_saved_as(const char *text, const char *path, const char *content) {
    gn_graph *graph = load_graph(scratch_text(text), NULL);
    OK(gn_graph_save(path, graph, NULL));
    expect_content(path, content);
    gn_graph_free(&graph);
}

Test(saving, the_text_of_each_format) {
    expect_saved_as("7 3 0.1\n3 7 2\n", "a.mtx", COORDINATE "real general\n2 2 2\n1 2 2.0\n2 1 0.1\n");
    expect_saved_as("% sym\n7 3\n", "a.mtx", COORDINATE "pattern symmetric\n2 2 1\n2 1\n");
    expect_saved_as("7 3 -4\n", "a.txt", "# source target weight\n7 3 -4\n");
    expect_saved_as("7 3\n", "a.tsv", "source\ttarget\n7\t3\n");
    expect_saved_as("from to\n=1+2 a,b\nc d\n", "a.csv", "source,target\n\"'=1+2\",\"a,b\"\nc,d\n");
}

Test(saving, ids_and_lone_vertices_survive) {
    const char *texts[] = {
        "from,to\nsource,target\n\"#a\",\"two\nlines\"\n\"''=x\",\" \"\"q\"\" \"\n@b,1 2\nvertex,%c\n",
        "+7 007 1.5\n-1 18446744073709551615 -inf\n", "from to\na b\n1 2\n", "5 6\n6 7\n",
        "from to\n1 2\n2 \"NA\"\n"};
    const char *paths[] = {"a.txt", "a.csv.gz", "a.tsv.zst", "a.grb", "a.grb.xz"};
    for (size_t k = 0; k < LENGTH_OF(texts) * LENGTH_OF(paths); k++) {
        const char *path = paths[k % LENGTH_OF(paths)];
        gn_graph *graph = load_graph(scratch_text(texts[k / LENGTH_OF(paths)]),
                                     LOADING(options.vertices = scratch_named("v", "99\n")));
        gn_save_options saving = GN_SAVE_DEFAULTS;
        saving.vertices = strstr(path, ".grb") ? NULL : "vertices";
        OK(gn_graph_save(path, graph, &saving));
        char *listing = listing_of(graph);
        expect_listing(path, LOADING(options.vertices = saving.vertices), listing);
        free(listing);
        gn_graph_free(&graph);
    }
}

static void *values_of(GrB_Matrix A, GrB_Type type, GrB_Index count) {
    void *values = calloc(count, sizeof(GxB_FC64_t));
    GrB_Type found = NULL;
    OK(GxB_Matrix_type(&found, A));
    cr_expect_eq(found, type);
    OK(gn_matrix_download(values, count, NULL, A, NULL));
    return values;
}

// Random bits, with every exponent but that of NaN. There are enough for several blocks of lines.
static void expect_same_bits(GrB_Type type, const char *path) {
    enum { SIDE = 200, COUNT = SIDE * SIDE };
    static uint64_t words[2 * COUNT];
    Dice dice = {1};
    for (size_t k = 0; k < LENGTH_OF(words); k++) {
        words[k] = dice_bits(&dice);
        words[k] ^= (words[k] >> 52 & 0x7FF) == 0x7FF ? UINT64_C(1) << 52 : 0;
    }
    words[0] = UINT64_C(1) << 63;
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, type, SIDE, SIDE));
    OK(gn_matrix_upload(A, words, COUNT, NULL, NULL));
    OK(gn_matrix_save(path, A, NULL));
    GrB_Matrix B = load_matrix(path, NULL);
    void *saved = values_of(A, type, COUNT), *loaded = values_of(B, type, COUNT);
    cr_expect_eq(memcmp(saved, loaded, COUNT * sizeof(GxB_FC64_t)), 0, "%s", path);
    free(saved);
    free(loaded);
    OK(GrB_Matrix_free(&A));
    OK(GrB_Matrix_free(&B));
}

Test(saving, values_survive_exactly) {
    const GrB_Type types[] = {GrB_FP64, GrB_INT64, GrB_UINT64};
    const char *paths[] = {"a.mtx", "a.csv", "a.grb"};
    for (size_t k = 0; k < LENGTH_OF(types) * LENGTH_OF(paths); k++)
        expect_same_bits(types[k % LENGTH_OF(types)], paths[k / LENGTH_OF(types)]);
    expect_same_bits(GxB_FC64, "a.mtx");
}

Test(saving, an_edit_ends_the_symmetry) {
    gn_graph *graph = load_graph(scratch_text("% sym\n1 2 5\n"), NULL);
    OK(GrB_Matrix_setElement_INT64(gn_graph_get_matrix(graph), 6, 0, 1));
    OK(gn_graph_save("a.mtx", graph, NULL));
    expect_listing("a.mtx", NULL, "1>2=6 2>1=5");
    OK(gn_graph_save("a.grb", graph, NULL));
    expect_listing("a.grb", LOADING(options.undirected = true, options.repeats = GN_REPEATS_MIN),
                   "1>2=5 2>1=5");
    expect_listing("a.grb", LOADING(options.ignore_weights = true), "1>2 2>1");
    OK(GrB_Matrix_resize(gn_graph_get_matrix(graph), 3, 3));
    cr_expect_eq(gn_graph_save("a.csv", graph, NULL), GrB_INVALID_VALUE);
    gn_graph_free(&graph);
}

Test(saving, version_1_of_the_serialized_graph_opens_unless_damaged) {
    const char *sample = test_data_path("io/graph_version_1.grb");
    expect_listing(sample, NULL, "ash>elm=1.5 elm>ash=1.5 elm>oak=2 oak>elm=2");
    uint8_t bytes[1024];
    FILE *file = fopen(sample, "r");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    for (size_t kept = 0; kept < size; kept++)
        expect_refusal(scratch_file(bytes, kept), kept > 0 && kept < 8, ""); // too short to tell from text
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        expect_refusal(scratch_file(bytes, size), 0, "");
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    memcpy(bytes + size, bytes, size);
    expect_refusal(scratch_file(bytes, size + 1), 0, "one graph and no more");
    expect_refusal(scratch_file(bytes, 2 * size), 0, "one graph and no more");
}

Test(saving, refusals_leave_the_earlier_file) {
    gn_graph *graph = load_graph(scratch_text(COORDINATE "complex general\n1 1 1\n1 1 2 3\n"), NULL);
    cr_expect_eq(gn_graph_save(scratch_named("a.csv", "earlier"), graph, NULL), GrB_DOMAIN_MISMATCH);
    cr_expect_eq(gn_graph_save("a.gr", graph, NULL), GrB_INVALID_VALUE);
    cr_expect_eq(gn_graph_save("a.unknown", graph, NULL), GrB_INVALID_VALUE);
    cr_expect_eq(gn_graph_save("absent/a.mtx", graph, NULL), GrB_INVALID_VALUE);
    cr_expect(strstr(gn_io_last_error(), strerror(ENOENT)));
    gn_graph_free(&graph);
    expect_content("a.csv", "earlier");
    cr_expect_eq(scratch_folder_count(), 1);
}

Test(saving, a_full_disk_leaves_the_earlier_file) {
    gn_graph *graph = load_graph("gen:urand:10", NULL);
    const char *paths[] = {"a.mtx", "a.csv.gz", "a.grb"};
    signal(SIGXFSZ, SIG_IGN);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 14, 1 << 14}), 0);
    for (size_t k = 0; k < LENGTH_OF(paths); k++) {
        cr_expect_eq(gn_graph_save(scratch_named(paths[k], "earlier"), graph, NULL), GrB_INVALID_VALUE);
        cr_expect(strstr(gn_io_last_error(), strerror(EFBIG)), "%s", gn_io_last_error());
        expect_content(paths[k], "earlier");
    }
    cr_expect_eq(scratch_folder_count(), LENGTH_OF(paths));
    gn_graph_free(&graph);
}
