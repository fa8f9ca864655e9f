// Times Grapnel through its public API beside the peers that are present, and checks every answer.
#include "base/memory.h"
#include "catalog.h"
#include "device_memory.h"
#include "generators.h"
#include "grapnel_core.h"
#include "grapnel_io.h"
#include "openblas_peer.h"
#include "report.h"
#include "variant.h"

// A variant changes the settings of an open device, so `auto` must not open one midway.
static void open_any_gpu(void) {
    if (gn_device_select("gpu") == GrB_SUCCESS)
        CHECK(gn_device_select("auto"));
}

static void configure_grapnel(Arena *arena) {
    const Options *options = arena->options;
    const char *choice = options->device ? options->device : getenv("GRAPNEL_DEVICE");
    if (choice && *choice)
        select_device(choice);
    arena->is_on_opencl = gn_device_in_use() != NULL;
    pin_only(&options->pins);
    if (options->tunes.count > 0 && (!choice || !*choice || strcmp(choice, "auto") == 0))
        open_any_gpu();
    // A misspelt setting ends the run now, and not after the first graph is loaded.
    for (size_t i = 0; i < options->tunes.count; i++) {
        variant_enter(options->tunes.items[i]);
        variant_leave(&options->pins);
    }
}

static void open_peers(Arena *arena) {
    const char *description = "--no-cuda was given", *path = arena->options->suitesparse;
    arena->has_cuda = !arena->options->no_cuda && cuda_open(&description);
    report_peer("cuda", arena->has_cuda, description);
    arena->suitesparse = path ? library_open_suitesparse(path) : NULL;
    report_peer("suitesparse", path != NULL, path ? path : "--suitesparse was not given");
    path = arena->options->openblas;
    report_peer("openblas", path != NULL, path ? openblas_open(path) : "--openblas was not given");
}

// The graph in fp32, whatever the type of its file.
static GrB_Matrix load_matrix(const char *argument, uint64_t seed) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.undirected = true;
    options.repeats = GN_REPEATS_MIN;
    options.seed = seed;
    gn_graph *graph = NULL;
    if (gn_graph_load(&graph, argument, &options) != GrB_SUCCESS)
        die("%s", gn_io_last_error());
    GrB_Matrix loaded = gn_graph_get_matrix(graph), A = NULL;
    GrB_Type type = NULL;
    GrB_Index size = 0;
    CHECK(GxB_Matrix_type(&type, loaded));
    CHECK(GrB_Matrix_nrows(&size, loaded));
    if (type == GrB_FP32)
        CHECK(GrB_Matrix_dup(&A, loaded));
    else if (CHECK(GrB_Matrix_new(&A, GrB_FP32, size, size)))
        CHECK(GrB_Matrix_apply(A, NULL, NULL, GrB_IDENTITY_FP32, loaded, NULL));
    CHECK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    gn_graph_free(&graph);
    return A;
}

static void load_graph(Arena *arena, const char *argument) {
    uint64_t seed = arena->options->seed;
    if (generate_graph(&arena->graph, &arena->is_symmetric, argument, seed)) {
        arena->grapnel_matrix = matrix_from_csr(arena->grapnel, &arena->graph);
    } else {
        arena->is_symmetric = true;
        arena->grapnel_matrix = load_matrix(argument, seed);
        arena->graph = csr_from_matrix(arena->grapnel, arena->grapnel_matrix);
    }
    if (arena->is_symmetric)
        CHECK(gn_matrix_declare_symmetric(arena->grapnel_matrix));
    if (!expect(arena->graph.entries > 0, "the graph has no edges") || first_failure())
        die("%s: %s", argument, first_failure());
    arena->incoming = arena->is_symmetric ? arena->graph : csr_transpose(&arena->graph);
    move_to_forced_device(arena->grapnel_matrix);
    release_spare_blocks();
}

static bool wants_any(const Options *options, const Row *rows) {
    for (const Row *row = rows; row->name; row++)
        if (options_want_row(options, row->name))
            return true;
    return false;
}

static void run_rows(Arena arena, const Row *rows) {
    for (const Row *row = rows; row->name; row++)
        if (options_want_row(arena.options, row->name)) {
            arena.row_name = row->name;
            row->run(&arena);
        }
}

static void run_dense(Arena arena) {
    double start = now_seconds();
    size_t size = arena.options->dense_size;
    char name[32];
    snprintf(name, sizeof name, "dense:%zu", size);
    Arrays arrays = arrays_new(size * size, arena.options->seed);
    arena.graph_name = name;
    arena.arrays = &arrays;
    report_dense(name, now_seconds() - start);
    run_rows(arena, dense_rows);
    arrays_free(&arrays);
}

static void run_graph(Arena arena, const char *argument) {
    double start = now_seconds();
    arena.graph_name = argument;
    load_graph(&arena, argument);
    if (arena.suitesparse)
        arena.suitesparse_matrix = matrix_from_csr(arena.suitesparse, &arena.graph);
    size_t bytes = 0;
    CHECK(GxB_Matrix_memoryUsage(&bytes, arena.grapnel_matrix));
    report_graph(argument, &arena.graph, bytes, bytes_on_device(arena.grapnel_matrix), now_seconds() - start);

    run_rows(arena, graph_rows);
    run_rows(arena, algorithm_rows);

    if (arena.suitesparse)
        arena.suitesparse->Matrix_free(&arena.suitesparse_matrix);
    GrB_Matrix_free(&arena.grapnel_matrix);
    if (!arena.is_symmetric)
        csr_free(&arena.incoming);
    csr_free(&arena.graph);
}

int main(int argc, char **argv) {
    Options options = options_parse(argc, argv);
    Arena arena = {.options = &options, .grapnel = library_open_grapnel()};
    configure_grapnel(&arena);
    report_begin(&options);
    if (gn_device_in_use())
        report_bandwidth(measure_copy_bandwidth());
    if (first_failure())
        die("%s", first_failure());
    open_peers(&arena);
    if (wants_any(&options, dense_rows))
        run_dense(arena);
    bool wants_graphs = wants_any(&options, graph_rows) || wants_any(&options, algorithm_rows);
    for (size_t i = 0; i < options.graphs.count && wants_graphs; i++)
        run_graph(arena, options.graphs.items[i]);
    bool all_right = report_end();

    if (arena.suitesparse)
        arena.suitesparse->finalize();
    if (arena.has_cuda)
        cuda_close();
    // An object that a row leaves behind would take memory from the later ones.
    if (GrB_finalize() != GrB_SUCCESS || memory_live_blocks() > 0)
        die("%zu blocks of Grapnel's memory were not freed", memory_live_blocks());
    return all_right ? 0 : 1;
}
