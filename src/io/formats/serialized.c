// A graph is stored as two blobs: its matrix, and a row of bytes with what a matrix cannot hold.
// docs/serialization.md has the format.
#include "io/formats/serialized.h"

#include "io/files/plain_file.h"
#include "io/graph/wide_tuples.h"

#define MAGIC "\x89GRAPNEL"
// The first blob has this name to say that the second must follow.
#define GRAPH_NAME "gn_graph 1"

// The second blob has these fields, and then any ids with their terminators.
typedef struct {
    uint64_t first_id; // It is little-endian.
    uint8_t is_undirected;
    uint8_t lists_ids;
    uint8_t zeros[6];
} GraphFacts;

// ---- Writing

static GrB_Info write_blob(OutputSink *sink, GrB_Matrix A) {
    GrB_Index size = 0;
    IO_TRY(io_relay(GrB_Matrix_serializeSize(&size, A), sink->name));
    void *blob = malloc(size);
    GrB_Info status =
        blob ? io_relay(GrB_Matrix_serialize(blob, &size, A), sink->name) : io_out_of_memory(sink->name);
    if (status == GrB_SUCCESS)
        status = sink_write(sink, blob, size);
    free(blob);
    return status;
}

static GrB_Info write_facts(OutputSink *sink, const VertexIds *ids, bool is_undirected) {
    GraphFacts facts = {htole64(ids->first), is_undirected, ids->text != NULL, {0}};
    size_t size = sizeof facts + (ids->text ? ids->starts[ids->count] : 0);
    char *bytes = malloc(size);
    if (!bytes)
        return io_out_of_memory(sink->name);
    memcpy(bytes, &facts, sizeof facts);
    if (ids->text)
        memcpy(bytes + sizeof facts, ids->text, size - sizeof facts);
    GrB_Matrix row = NULL;
    GrB_Info status = gn_matrix_new(&row, GrB_UINT8, 1, size, GN_FORMAT_DENSE_BY_ROW);
    if (status == GrB_SUCCESS)
        status = gn_matrix_upload(row, bytes, size, NULL, NULL);
    status = status == GrB_SUCCESS ? write_blob(sink, row) : io_relay(status, sink->name);
    GrB_Matrix_free(&row);
    free(bytes);
    return status;
}

GrB_Info write_serialized(OutputSink *sink, const gn_graph *graph, bool keeps_ids) {
    if (!keeps_ids)
        return write_blob(sink, graph->matrix);
    bool is_undirected = false;
    if (graph->info.is_undirected) {
        WideTuples tuples;
        IO_TRY(wide_tuples_describe(&tuples, graph->matrix, sink->name));
        IO_TRY(wide_tuples_are_symmetric(&is_undirected, &tuples, graph->matrix, sink->name));
    }
    GrB_Matrix named = NULL;
    GrB_Info status = GrB_Matrix_dup(&named, graph->matrix);
    if (status == GrB_SUCCESS)
        status = GrB_Matrix_set_String(named, GRAPH_NAME, GrB_NAME);
    status = status == GrB_SUCCESS ? write_blob(sink, named) : io_relay(status, sink->name);
    GrB_Matrix_free(&named);
    return status == GrB_SUCCESS ? write_facts(sink, &graph->ids, is_undirected) : status;
}

// ---- Reading

bool looks_serialized(TextSpan start) {
    return text_take_prefix(&start, MAGIC);
}

// The buffer grows with the bytes that have come, not with the size that a blob declares. Reading stops at
// once if the file is no blob.
static GrB_Info read_all(char **bytes, size_t *size, LineReader *reader) {
    *size = text_length(reader->unread);
    *bytes = reader->buffer;
    reader->buffer = NULL;
    bool is_blob = looks_serialized(reader->unread);
    for (size_t capacity = *size; is_blob && !reader->at_end && *size == capacity;) {
        char *more = reallocarray(*bytes, capacity, 2);
        if (!more)
            return io_out_of_memory(reader->position.name);
        *bytes = more;
        capacity *= 2;
        size_t added = 0;
        IO_TRY(input_read(reader->input, more + *size, capacity - *size, &added));
        *size += added;
    }
    return GrB_SUCCESS;
}

// The blobs are either in a plain file or in memory.
typedef struct {
    PlainFile *file;
    char *bytes;
    size_t size, taken;
} Blobs;

static GrB_Info take_from_file(GrB_Matrix *A, Blobs *blobs, GrB_Type type) {
    GrB_Index size = blobs->size - blobs->taken;
    blobs->file->origin = blobs->taken;
    GrB_Info status = gn_matrix_deserialize_from(A, type, plain_file_read, blobs->file, &size);
    blobs->taken += size;
    return status;
}

static GrB_Info take_from_memory(GrB_Matrix *A, Blobs *blobs, GrB_Type type) {
    const char *blob = blobs->bytes + blobs->taken;
    IO_TRY(GrB_Matrix_deserialize(A, type, blob, blobs->size - blobs->taken));
    uint64_t size = 0;
    memcpy(&size, blob + strlen(MAGIC), sizeof size);
    blobs->taken += le64toh(size);
    return GrB_SUCCESS;
}

static GrB_Info take_blob(GrB_Matrix *A, Blobs *blobs, GrB_Type type, const char *name) {
    GrB_Info status = io_relay((blobs->file ? take_from_file : take_from_memory)(A, blobs, type), name);
    return status == GrB_SUCCESS || status == GrB_OUT_OF_MEMORY ? status : GrB_INVALID_VALUE;
}

static GrB_Info refuse_facts(const char *name) {
    return IO_REFUSE(whole_input(name), "the graph's ids are truncated or damaged");
}

static GrB_Info take_ids(VertexIds *ids, TextSpan text, const char *name) {
    GrB_Index count = ids->count;
    if (count > text_length(text))
        return refuse_facts(name);
    if (!vertex_ids_reserve(ids, count, text_length(text)))
        return io_out_of_memory(name);
    while (ids->count < count) {
        TextSpan id = {text.begin, text_find(text, '\0')};
        if (!id.end || text_is_empty(id) || !text_is_utf8(id))
            return refuse_facts(name);
        vertex_ids_add(ids, id);
        text.begin = id.end + 1;
    }
    for (GrB_Index k = 1; k < count; k++)
        if (id_compare(ids->text + ids->starts[k - 1], ids->text + ids->starts[k], ids->are_numbers) >= 0)
            return refuse_facts(name);
    return text_is_empty(text) ? GrB_SUCCESS : refuse_facts(name);
}

static GrB_Info take_facts(gn_graph *graph, TextSpan bytes, const char *name) {
    GraphFacts facts;
    GrB_Index columns = 0;
    IO_TRY(io_relay(GrB_Matrix_ncols(&columns, graph->matrix), name));
    memcpy(&facts, bytes.begin, sizeof facts);
    bytes.begin += sizeof facts;
    graph->info.is_undirected = facts.is_undirected;
    graph->ids.first = le64toh(facts.first_id);
    if ((facts.is_undirected || facts.lists_ids) && columns != graph->ids.count)
        return refuse_facts(name);
    if (facts.lists_ids)
        return take_ids(&graph->ids, bytes, name);
    bool last_id_fits = graph->ids.count == 0 || graph->ids.count - 1 <= UINT64_MAX - graph->ids.first;
    return last_id_fits && text_is_empty(bytes) ? GrB_SUCCESS : refuse_facts(name);
}

static GrB_Info adopt_facts(gn_graph *graph, GrB_Matrix row, size_t blob_size, const char *name) {
    GrB_Index rows = 0, size = 0, entries = 0;
    IO_TRY(io_relay(GrB_Matrix_nrows(&rows, row), name));
    IO_TRY(io_relay(GrB_Matrix_ncols(&size, row), name));
    IO_TRY(io_relay(GrB_Matrix_nvals(&entries, row), name));
    if (rows != 1 || entries != size || size < sizeof(GraphFacts) || size > blob_size)
        return refuse_facts(name);
    char *bytes = malloc(size);
    GrB_Info status =
        bytes ? io_relay(gn_matrix_download(bytes, size, NULL, row, NULL), name) : io_out_of_memory(name);
    if (status == GrB_SUCCESS)
        status = take_facts(graph, (TextSpan){bytes, bytes + size}, name);
    free(bytes);
    return status;
}

static GrB_Info take_graph(gn_graph *graph, Blobs *blobs, const char *name) {
    IO_TRY(take_blob(&graph->matrix, blobs, NULL, name));
    graph->ids.first = 1;
    IO_TRY(io_relay(GrB_Matrix_nrows(&graph->ids.count, graph->matrix), name));
    size_t name_size = 0;
    char matrix_name[sizeof GRAPH_NAME] = "";
    IO_TRY(io_relay(GrB_Matrix_get_SIZE(graph->matrix, &name_size, GrB_NAME), name));
    if (name_size == sizeof matrix_name)
        IO_TRY(io_relay(GrB_Matrix_get_String(graph->matrix, matrix_name, GrB_NAME), name));
    if (strcmp(matrix_name, GRAPH_NAME) != 0)
        return GrB_SUCCESS;
    IO_TRY(io_relay(GrB_Matrix_set_String(graph->matrix, "", GrB_NAME), name));
    GrB_Matrix row = NULL;
    size_t blob_size = blobs->size - blobs->taken;
    GrB_Info status = take_blob(&row, blobs, GrB_UINT8, name);
    if (status != GrB_SUCCESS)
        return status == GrB_OUT_OF_MEMORY ? status : refuse_facts(name);
    status = adopt_facts(graph, row, blob_size, name);
    GrB_Matrix_free(&row);
    return status;
}

static GrB_Info take_only_graph(gn_graph *graph, Blobs *blobs, const char *name) {
    IO_TRY(take_graph(graph, blobs, name));
    if (blobs->taken != blobs->size)
        return IO_REFUSE(whole_input(name),
                         "the graph ends at byte %zu of %zu; a file holds one graph and no more",
                         blobs->taken, blobs->size);
    return GrB_SUCCESS;
}

// A short file is in the reader's buffer already.
static GrB_Info read_graph(gn_graph *graph, LineReader *reader) {
    const char *name = reader->position.name;
    if (!reader->at_end && input_is_plain(reader->input) && looks_serialized(reader->unread)) {
        PlainFile file = {.input = reader->input, .caller = pthread_self()};
        Blobs blobs = {.file = &file, .size = reader->input->stored_bytes};
        return plain_file_confirm(&file, take_only_graph(graph, &blobs, name));
    }
    Blobs blobs = {0};
    GrB_Info status = read_all(&blobs.bytes, &blobs.size, reader);
    if (status == GrB_SUCCESS)
        status = take_only_graph(graph, &blobs, name);
    free(blobs.bytes);
    return status;
}

// The result shares the matrix's pattern, and stores its one value once.
static GrB_Info drop_weights(gn_graph *graph, const WideTuples *shape, gn_repeats_rule rule,
                             const char *name) {
    GrB_Matrix weighted = graph->matrix;
    graph->matrix = NULL;
    GrB_Info status = GrB_Matrix_new(&graph->matrix, GrB_BOOL, shape->row_count, shape->column_count);
    if (status == GrB_SUCCESS)
        status = GrB_Matrix_apply(graph->matrix, NULL, NULL, GxB_ONE_BOOL, weighted, NULL);
    status = io_relay(status, name);
    GrB_Matrix_free(&weighted);
    graph->info.is_weighted = false;
    graph->info.repeats = rule < GN_REPEATS_AUTO ? rule : GN_REPEATS_MIN;
    return status;
}

// Mirrors or drops weights just as for any other file.
static GrB_Info rebuild(gn_graph *graph, WideTuples *tuples, const gn_load_options *options,
                        const char *name) {
    if (tuples->row_count > MAX_DIMENSION || tuples->column_count > MAX_DIMENSION)
        return IO_REFUSE(whole_input(name),
                         "a matrix with more than %d rows or columns can only be loaded as it is",
                         MAX_DIMENSION);
    IO_TRY(wide_tuples_extract(tuples, graph->matrix, name));
    GrB_Matrix_free(&graph->matrix);
    EntryList list = {.row_count = tuples->row_count,
                      .column_count = tuples->column_count,
                      .type = tuples->type,
                      .mirror = graph->info.is_undirected ? MIRROR_SAME : MIRROR_NONE};
    GrB_Info status = wide_tuples_list(&list, tuples, name);
    if (list.mirror != MIRROR_NONE)
        entry_list_filter(&list, is_in_lower_triangle, NULL);
    return entry_list_finish(graph, &list, status, options, name);
}

GrB_Info read_serialized(gn_graph *graph, LineReader *reader, const gn_load_options *options) {
    const char *name = reader->position.name;
    IO_TRY(read_graph(graph, reader));
    WideTuples tuples;
    IO_TRY(wide_tuples_describe(&tuples, graph->matrix, name));
    IO_TRY(check_graph_shape(tuples.row_count, tuples.column_count, options, whole_input(name)));
    graph->info.is_weighted = tuples.type != WEIGHT_NONE;
    bool loses_weights = options->ignore_weights && graph->info.is_weighted;
    GrB_Info status = GrB_SUCCESS;
    // Where repeats are summed, edges without weights are counted, and so have weights again.
    if ((options->undirected && !graph->info.is_undirected) ||
        (loses_weights && options->repeats == GN_REPEATS_SUM))
        status = rebuild(graph, &tuples, options, name);
    else if (loses_weights)
        status = drop_weights(graph, &tuples, options->repeats, name);
    wide_tuples_free(&tuples);
    return status;
}
