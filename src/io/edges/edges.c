// Lists of edges, with any separator, and the list of vertices that may go with one.
#include "io/edges/edge_file.h"
#include "io/formats/readers.h"

static TextSpan whole_records(TextSpan lines, void *format) {
    const EdgeFile *file = format;
    return records_whole(lines, file->layout.separator, file->options->comments != GN_COMMENTS_NO);
}

static size_t two_for_each_line(TextSpan lines) {
    return 2 * text_count_newlines(lines);
}

static void join_notes(TextChunk *chunk, uint64_t lines_before, void *file) {
    RecordNotes *notes = &((EdgeFile *)file)->notes;
    note_line(&notes->comment_line, lines_before, chunk->records.comment_line);
    note_line(&notes->lone_mark_line, lines_before, chunk->records.lone_mark_line);
    note_line(&notes->other_type_line, lines_before, chunk->records.other_type_line);
    notes->has_directed |= chunk->records.has_directed;
    notes->has_undirected |= chunk->records.has_undirected;
}

static GrB_Info read_records(EdgeFile *file, LineReader *reader) {
    const gn_load_options *options = file->options;
    EdgeLayout *layout = &file->layout;
    bool is_weighted = layout->columns[ROLE_WEIGHT] != NO_COLUMN;
    layout->type_column = options->undirected || layout->is_undirected ? NO_COLUMN : layout->type_column;
    bool has_types = layout->type_column != NO_COLUMN;
    file->name = reader->position.name;
    file->is_plain = layout->columns[ROLE_SOURCE] == 0 && layout->columns[ROLE_TARGET] == 1 &&
                     (!is_weighted || layout->columns[ROLE_WEIGHT] == 2) && layout->least_width <= 3 &&
                     !layout->is_bipartite && !has_types;
    file->list.type = is_weighted ? WEIGHT_INT64 : WEIGHT_NONE;
    BodyGrammar grammar = {.parse_record = parse_edge_record,
                           .most_entries = has_types ? two_for_each_line : NULL,
                           .whole_records = whole_records,
                           .review = join_notes,
                           .format = file,
                           .weights = is_weighted ? &file->weights : NULL};
    IO_TRY(read_body(&file->list, reader, &grammar));
    if (file->notes.has_undirected && file->notes.other_type_line)
        return IO_REFUSE(((InputPosition){file->name, file->notes.other_type_line}),
                         "this edge's type is neither 'Directed' nor 'Undirected'; correct it, or give "
                         "--undirected for all");
    bool is_typed_undirected = file->notes.has_undirected && !file->notes.has_directed;
    if (is_typed_undirected)
        entry_list_filter(&file->list, is_in_lower_triangle, NULL);
    file->list.mirror = layout->is_undirected || is_typed_undirected ? MIRROR_SAME : MIRROR_NONE;
    return weights_check(&file->weights, layout->separator, options, file->name);
}

static GrB_Info read_vertices(EdgeFile *file, TextSample *sample, const EdgeLayout *of_edges) {
    InputFile input;
    LineReader reader = {0};
    const char *path = file->options->vertices;
    GrB_Info status = input_open(&input, path);
    if (status == GrB_SUCCESS)
        status = input_next_member(&input, &path);
    if (status == GrB_SUCCESS)
        status = line_reader_open(&reader, &input);
    if (status == GrB_SUCCESS)
        status = line_reader_begin_text(&reader);
    if (status == GrB_SUCCESS) {
        sample->reader = &reader;
        read_vertex_layout(&file->layout, sample, of_edges);
        status = read_records(file, &reader);
    }
    status = input_confirm(&input, status);
    if (status == GrB_SUCCESS && input.is_archive && input_next_member(&input, &path) == GrB_SUCCESS)
        status = IO_REFUSE(whole_input(input.name),
                           "the archive holds several files; unpack the list of vertices");
    line_reader_close(&reader);
    input_close(&input);
    return status == GrB_NO_VALUE ? GrB_SUCCESS : status;
}

static gn_file_format format_of(char separator) {
    if (separator == ' ')
        return GN_FILE_EDGE_LIST;
    return separator == '\t' ? GN_FILE_TSV : GN_FILE_CSV;
}

static void describe(gn_graph *graph, const EdgeLayout *layout, const Record *header) {
    gn_graph_info *info = &graph->info;
    size_t *columns[] = {&info->source_column, &info->target_column, &info->weight_column};
    const char **headings[] = {&info->source_heading, &info->target_heading, &info->weight_heading};
    info->format = format_of(layout->separator);
    info->header_line = layout->header_line;
    info->separator = layout->separator;
    for (size_t role = 0; role < EDGE_ROLES; role++) {
        *columns[role] = layout->columns[role] == NO_COLUMN ? 0 : layout->columns[role] + 1;
        graph->headings[role] = text_name_of(field_of(header, layout->columns[role]));
        *headings[role] = *graph->headings[role].string ? graph->headings[role].string : NULL;
    }
}

// A data frame may write 2 in one column and 2.0, or 2e+00, in the other.
static GrB_Info check_spellings(const VertexIds *ids, const char *name) {
    for (GrB_Index vertex = 0; !ids_are_numbers(ids) && vertex < ids->count; vertex++) {
        char plain[NUMBER_TEXT_BYTES + 1] = "-";
        const char *id = ids->text + ids->starts[vertex];
        bool negative = false;
        uint64_t magnitude = 0;
        double real = 0;
        if (strstr(id, "E+") && text_to_real(&real, text_of(id)) == NUMBER_OK && real >= 1e11)
            return IO_REFUSE(whole_input(name),
                             "a spreadsheet has rounded the id '%s'; format that column as text",
                             text_excerpt_of(text_of(id)).string);
        if (!strpbrk(id + 1, ".+") || text_to_integer(&negative, &magnitude, text_of(id)) != NUMBER_OK)
            continue;
        *format_natural(plain + negative, magnitude) = '\0';
        if (vertex_ids_find(&(GrB_Index){0}, ids, plain))
            return IO_REFUSE(
                whole_input(name),
                "the ids '%s' and '%s' are one number spelled in two ways; write ids as whole numbers", plain,
                text_excerpt_of(text_of(id)).string);
    }
    return GrB_SUCCESS;
}

static GrB_Info read_both(gn_graph *graph, EdgeFile *edges, EdgeFile *vertices, TextSample *sample) {
    describe(graph, &edges->layout, &sample->header);
    IO_TRY(read_records(edges, sample->reader));
    IO_TRY(edges->options->vertices ? read_vertices(vertices, sample, &edges->layout) : GrB_SUCCESS);
    IO_TRY(check_first_lines(edges, vertices));
    IO_TRY(number_vertices(&graph->ids, &edges->list, &vertices->list, edges->table, edges->name));
    IO_TRY(check_comments(edges, &graph->ids));
    IO_TRY(check_comments(vertices, &graph->ids));
    return edges->layout.has_numbers ? check_spellings(&graph->ids, edges->name) : GrB_SUCCESS;
}

GrB_Info read_edges(gn_graph *graph, LineReader *reader, const gn_load_options *options, bool is_named_csv) {
    const char *name = reader->position.name;
    EdgeFile edges = {.options = options, .table = id_table_new()}, vertices = edges;
    TextSample *sample = calloc(1, sizeof *sample);
    GrB_Info status = edges.table && sample ? GrB_SUCCESS : io_out_of_memory(name);
    if (status == GrB_SUCCESS) {
        sample->reader = reader;
        sample->options = options;
        status = read_edge_layout(&edges.layout, sample, is_named_csv);
    }
    if (status == GrB_SUCCESS)
        status = read_both(graph, &edges, &vertices, sample);
    free(sample);
    id_table_free(edges.table);
    entry_list_free(&vertices.list);
    return entry_list_finish(graph, &edges.list, status, options, name);
}

GrB_Info read_vertex_list(VertexIds *listed, const gn_graph *graph, const char *path) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.vertices = path;
    const EdgeLayout of_edges = {.separator = (char)(graph->info.separator ? graph->info.separator : ' '),
                                 .has_numbers = ids_are_numbers(&graph->ids)};
    EdgeFile vertices = {.options = &options, .table = id_table_new()};
    TextSample *sample = calloc(1, sizeof *sample);
    GrB_Info status = vertices.table && sample ? GrB_SUCCESS : io_out_of_memory(path);
    if (status == GrB_SUCCESS) {
        sample->options = &options;
        status = read_vertices(&vertices, sample, &of_edges);
    }
    if (status == GrB_SUCCESS)
        status = number_vertices(listed, &(EntryList){0}, &vertices.list, vertices.table, path);
    vertices.name = path;
    if (status == GrB_SUCCESS)
        status = check_comments(&vertices, &graph->ids);
    free(sample);
    id_table_free(vertices.table);
    entry_list_free(&vertices.list);
    return status;
}
