// The readers of files. A refusal names the file, and what loads comes back the same from each format.
#define _GNU_SOURCE
#include "fuzz/contents.h"
#include "grapnel_io.h"

enum { OPTION_BYTES = 6, ID_TEXT_BYTES = 1 << 14 };

static const char *write_input(const char *path, const char *mode, FuzzInput input) {
    FILE *file = fopen(path, mode);
    REQUIRE(file && fwrite(input.begin, 1, input.size, file) == input.size && fclose(file) == 0);
    return path;
}

// ---- What must hold of a graph

static void require_same_ids(const gn_graph *actual, const gn_graph *expected, GrB_Index count) {
    static char ids[2][ID_TEXT_BYTES];
    for (GrB_Index vertex = 0; vertex < count && vertex < MOST_LISTED; vertex++) {
        GrB_Index found = 0;
        REQUIRE(gn_graph_get_vertex_id(ids[0], ID_TEXT_BYTES, expected, vertex) > 0);
        gn_graph_get_vertex_id(ids[1], ID_TEXT_BYTES, actual, vertex);
        REQUIRE(strcmp(ids[0], ids[1]) == 0);
        REQUIRE(gn_graph_find_vertex(&found, actual, ids[0]) == GrB_SUCCESS && found == vertex);
    }
}

static bool are_same(double x, double y) {
    return x == y || (isnan(x) && isnan(y));
}

static bool is_symmetric(const MatrixContents *contents) {
    for (const ListedEntry *entry = contents->entries; entry < contents->entries + contents->count; entry++) {
        const ListedEntry *mirror = listed_entry_at(contents, entry->column, entry->row);
        if (!mirror || mirror->bits != entry->bits || !are_same(mirror->real, entry->real) ||
            !are_same(mirror->imaginary, entry->imaginary))
            return false;
    }
    return true;
}

static void pass_through(const char *path, const gn_graph *graph, const MatrixContents *contents) {
    gn_file_format format = gn_file_format_of_path(path);
    bool is_list = format != GN_FILE_SERIALIZED && format != GN_FILE_MATRIX_MARKET;
    gn_save_options saving = GN_SAVE_DEFAULTS;
    gn_load_options loading = GN_LOAD_DEFAULTS;
    saving.vertices = loading.vertices = is_list ? "saved-vertices" : NULL;
    loading.any_shape = true;
    MUST(gn_graph_save(path, graph, &saving));
    gn_graph *again = NULL;
    // Quotes, and two long ids that now share a line, may take it past the limit.
    if (gn_graph_load(&again, path, &loading) != GrB_SUCCESS) {
        REQUIRE(is_list && strstr(gn_io_last_error(), "the line is longer"));
        return;
    }
    require_contents(gn_graph_get_matrix(again), contents);
    if (format != GN_FILE_MATRIX_MARKET)
        require_same_ids(again, graph, contents->rows);
    REQUIRE(is_list || gn_graph_get_info(again)->is_undirected == gn_graph_get_info(graph)->is_undirected);
    gn_graph_free(&again);
}

// A serialized graph may have ids that no list could have.
static void check_graph(const gn_graph *graph, size_t choice) {
    static const char *const lists[] = {"saved.txt", "saved.csv", "saved.tsv"};
    MatrixContents contents = matrix_contents(gn_graph_get_matrix(graph));
    const gn_graph_info *info = gn_graph_get_info(graph);
    if (!contents.entries)
        return;
    bool is_text = info->format != GN_FILE_SERIALIZED;
    REQUIRE(!info->is_undirected || is_symmetric(&contents));
    pass_through("saved.grb", graph, &contents);
    if (contents.rows <= MOST_LISTED && contents.columns <= MOST_LISTED)
        pass_through("saved.mtx", graph, &contents);
    if (is_text && contents.rows <= MOST_LISTED && contents.columns == contents.rows &&
        contents.type != GxB_FC64)
        pass_through(lists[choice % 3], graph, &contents);
    free(contents.entries);
}

static bool load_input(const char *path, const gn_load_options *options, size_t choice) {
    gn_graph *graph = NULL;
    GrB_Info status = gn_graph_load(&graph, path, options);
    if (status == GrB_SUCCESS) {
        check_graph(graph, choice);
        gn_graph_free(&graph);
        return true;
    }
    const char *message = gn_io_last_error(), *cause = strstr(message, ": ");
    REQUIRE(!graph && (status == GrB_INVALID_VALUE || status == GrB_OUT_OF_MEMORY));
    REQUIRE(strncmp(message, "input", strlen("input")) == 0 && cause && cause[2]);
    for (; *message; message++)
        REQUIRE((uint8_t)*message >= ' ' && *message != 0x7F);
    return false;
}

// ---- The targets

static gn_load_options options_of_any_format(uint8_t choice) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.undirected = choice & 1;
    options.ignore_weights = choice & 2;
    options.any_shape = choice & 4;
    options.round_weights = choice & 128;
    options.repeats = (gn_repeats_rule)(choice / 8 % (GN_REPEATS_LENIENT + 1));
    return options;
}

static void choose_list_options(gn_load_options *options, const uint8_t choices[OPTION_BYTES]) {
    static const char *const columns[8] = {NULL, "1", "2", "3", "4", "256", "a", "source"};
    static const gn_file_format formats[4] = {GN_FILE_AUTO, GN_FILE_EDGE_LIST, GN_FILE_CSV, GN_FILE_TSV};
    options->format = formats[choices[1] % 4];
    options->header = (gn_header_rule)(choices[1] / 4 % 3);
    options->comments = (gn_comment_rule)(choices[1] / 12 % 3);
    options->separator = (char)choices[2];
    options->source_column = columns[choices[3] % 8];
    options->target_column = columns[choices[4] % 8];
    options->weight_column = columns[choices[5] % 8];
}

// The input is the file. Behind a 0, which no text has, may come OPTION_BYTES and then a list of vertices.
static bool fuzz_text(FuzzInput input, const char *path) {
    FuzzInput text = {input.begin, strnlen((const char *)input.begin, input.size)};
    size_t taken = text.size + (text.size < input.size);
    FuzzInput rest = {input.begin + taken, input.size - taken};
    uint8_t *choices = fuzz_copy(rest, OPTION_BYTES);
    gn_load_options options = options_of_any_format(choices[0]);
    if (gn_file_format_of_path(path) == GN_FILE_EDGE_LIST) {
        choose_list_options(&options, choices);
        if (rest.size > OPTION_BYTES)
            options.vertices = write_input("input-vertices", "w",
                                           (FuzzInput){rest.begin + OPTION_BYTES, rest.size - OPTION_BYTES});
    } else {
        options.format = gn_file_format_of_path(path);
    }
    free(choices);
    return load_input(write_input(path, "w", text), &options, input.size);
}

bool fuzz_mtx(FuzzInput input) {
    return fuzz_text(input, "input.mtx");
}

bool fuzz_edges(FuzzInput input) {
    return fuzz_text(input, "input.txt");
}

bool fuzz_dimacs(FuzzInput input) {
    return fuzz_text(input, "input.gr");
}

bool fuzz_metis(FuzzInput input) {
    return fuzz_text(input, "input.graph");
}

static void write_mended(const char *mode, FuzzInput input) {
    FuzzInput blob = fuzz_mended_blob(input);
    write_input("input.grb", mode, blob);
    free((void *)blob.begin);
}

// The input is one blob or two, which are mended. Its last byte, one of a checksum's, chooses the options.
bool fuzz_graph(FuzzInput input) {
    if (input.size == 0)
        return false;
    const uint8_t *end = input.begin + input.size,
                  *second = memmem(input.begin + 1, input.size - 1, "\x89GRAPNEL", 8);
    write_mended("w", (FuzzInput){input.begin, (size_t)((second ? second : end) - input.begin)});
    if (second)
        write_mended("a", (FuzzInput){second, (size_t)(end - second)});
    gn_load_options options = options_of_any_format(end[-1]);
    return load_input("input.grb", &options, 0);
}
