// Lists of edges, with any separator, and the list of vertices that may go with one.
#include "io/chunks.h"
#include "io/edge_layout.h"
#include "io/id_table.h"
#include "io/readers.h"
#include "output/csv_field.h"

typedef struct {
    EdgeLayout layout;
    bool is_plain; // source, target and any weight stand in that order at the front
    IdTable *table;
    WeightNotes notes;
} EdgeBody;

// ---- Two small numbers and perhaps a weight, which is most lines of most files

static inline bool take_separator(TextSpan *text, char separator) {
    bool is_there = text_take_char(text, separator) || (separator == ' ' && text_take_char(text, '\t'));
    while (is_there && text_take_char(text, ' '))
        ;
    return is_there;
}

static inline bool take_usual_edge(TextChunk *chunk, const EdgeLayout *layout) {
    TextSpan rest = text_copy(&chunk->rest);
    uint32_t from = 0, to = 0;
    if (!text_take_small_id(&rest, &from) || !take_separator(&rest, layout->separator) ||
        !text_take_small_id(&rest, &to))
        return false;
    bool ends = layout->columns[ROLE_WEIGHT] == NO_COLUMN
                    ? text_take_line_end(&rest)
                    : take_separator(&rest, layout->separator) &&
                          weight_take_last(&chunk->batch, &chunk->notes, &rest, chunk->place.line);
    if (ends) {
        chunk->rest.begin = rest.begin;
        chunk_add_cell(chunk, from, to);
    }
    return ends;
}

// ---- Any record

// The id is the prefix and the field, in which doubled quotes become single.
static GrB_Info respelled_token(uint32_t *token, const EdgeBody *body, const char *prefix, RecordField field,
                                InputPlace place) {
    char *id = malloc(strlen(prefix) + text_length(field.text) + 1);
    if (!id)
        return io_out_of_memory(place.name);
    char *end = stpcpy(id, prefix);
    for (const char *c = field.text.begin; c < field.text.end; c += 1 + (field.is_quoted && *c == '"'))
        *end++ = *c;
    GrB_Info status = id_table_token(token, body->table, (TextSpan){id, end}, place);
    free(id);
    return status;
}

static GrB_Info refuse_missing(TextSpan mark, const char *what, InputPlace place) {
    return IO_REFUSE(place, "the %s '%s' marks a missing value; if it is an id, put it in quotes", what,
                     text_excerpt_of(mark).string);
}

static GrB_Info token_of(uint32_t *token, const EdgeBody *body, RecordField field, ColumnRole role,
                         InputPlace place) {
    const char *what = role == ROLE_TARGET ? "target" : "source";
    if (text_is_empty(field.text))
        return IO_REFUSE(place, "the %s is missing", what);
    if (field.is_quoted && csv_field_is_formula(field.text.begin, text_length(field.text)))
        text_take_char(&field.text, '\'');
    if (body->layout.is_bipartite)
        return respelled_token(token, body, role == ROLE_SOURCE ? "left:" : "right:", field, place);
    if (field.is_quoted && text_find(field.text, '"'))
        return respelled_token(token, body, "", field, place);
    TextSpan rest = field.text;
    if (text_take_small_id(&rest, token) && text_is_empty(rest))
        return GrB_SUCCESS;
    if (body->layout.has_numbers && !field.is_quoted && !id_is_number(field.text) &&
        marks_missing_value(field.text))
        return refuse_missing(field.text, what, place);
    return id_table_token(token, body->table, field.text, place);
}

// #N/A is no comment, and in a table of names #tag is more likely an id.
static GrB_Info skip_comment(TextChunk *chunk, const EdgeLayout *layout) {
    RecordField first;
    field_take(&first, &(TextSpan){chunk->rest.begin, chunk->rest.end}, layout->separator);
    if (marks_missing_value(first.text))
        return refuse_missing(first.text, "source", chunk->place);
    TextSpan line = text_take_line(&chunk->rest);
    bool may_be_edge = layout->header_line > 0 && !layout->has_numbers && layout->separator != ' ' &&
                       text_find(line, layout->separator) && text_length(text_take_word(&line)) > 1;
    if (may_be_edge)
        return IO_REFUSE(chunk->place, "this is a comment, or an id that starts like one; put a space after "
                                       "the # or %%, or the id in quotes");
    return GrB_SUCCESS;
}

static GrB_Info refuse_width(size_t width, const EdgeLayout *layout, InputPlace place) {
    bool has_header = layout->header_line > 0;
    return IO_REFUSE(
        place,
        "the line has %zu fields, but the %s has %zu; put an id that holds a separator in quotes, and %s",
        width, has_header ? "header" : "first edge", layout->width,
        has_header ? "give any row names a heading" : "give all edges a weight or none");
}

// Gives the field of each role, and GrB_NO_VALUE for a record without any text.
static GrB_Info take_fields(RecordField *chosen, TextChunk *chunk, const EdgeLayout *layout) {
    RecordField fields[MAX_COLUMNS];
    size_t width = 0;
    const char *start = chunk->rest.begin;
    FieldEnd end = record_take(fields, MAX_COLUMNS, &width, &chunk->rest, layout->separator);
    if (end == FIELD_UNCLOSED)
        return IO_REFUSE(chunk->place, "a quote is never closed");
    if (end == FIELD_AFTER_QUOTE)
        return IO_REFUSE(chunk->place,
                         "there is text after a closing quote; write a quote inside quotes twice");
    if (width > layout->width)
        return refuse_width(width, layout, chunk->place);
    for (size_t role = 0; role < EDGE_ROLES; role++)
        chosen[role] = layout->columns[role] < width ? fields[layout->columns[role]]
                                                     : (RecordField){{start, start}, false};
    return width > 0 ? GrB_SUCCESS : GrB_NO_VALUE;
}

// As in NetworkX, an edge without the attribute weighs 1.
static GrB_Info find_attribute(RecordField *weight, TextSpan record, const EdgeLayout *layout,
                               InputPlace place) {
    TextSpan value = weight_attribute(record);
    if (layout->columns[ROLE_WEIGHT] == NO_COLUMN && !text_is_empty(value))
        return IO_REFUSE(
            place,
            "this edge has a weight, but the first ones have none; give all one, or ignore the weights");
    weight->text = text_is_empty(value) ? text_of("1") : value;
    return GrB_SUCCESS;
}

// A vertex is listed as an edge to itself.
static GrB_Info add_record(TextChunk *chunk, const EdgeBody *body, const RecordField *fields) {
    const size_t *columns = body->layout.columns;
    uint32_t from = 0;
    IO_TRY(token_of(&from, body, fields[ROLE_SOURCE], ROLE_SOURCE, chunk->place));
    uint32_t to = from;
    if (columns[ROLE_TARGET] != NO_COLUMN)
        IO_TRY(token_of(&to, body, fields[ROLE_TARGET], ROLE_TARGET, chunk->place));
    if (columns[ROLE_WEIGHT] != NO_COLUMN)
        IO_TRY(weight_parse(&chunk->batch, &chunk->notes, fields[ROLE_WEIGHT].text, chunk->place));
    chunk_add_cell(chunk, from, to);
    return GrB_SUCCESS;
}

static GrB_Info parse_record(TextChunk *chunk, void *format) {
    const EdgeBody *body = format;
    if (body->is_plain && take_usual_edge(chunk, &body->layout))
        return GrB_SUCCESS;
    if (starts_with_comment(chunk->rest))
        return skip_comment(chunk, &body->layout);
    const char *start = chunk->rest.begin;
    RecordField fields[EDGE_ROLES];
    GrB_Info status = take_fields(fields, chunk, &body->layout);
    TextSpan record = {start, chunk->rest.begin};
    if (status == GrB_SUCCESS && body->layout.has_attributes)
        status = find_attribute(&fields[ROLE_WEIGHT], record, &body->layout, chunk->place);
    if (status == GrB_SUCCESS && !text_equals(record, text_of(body->layout.header)))
        status = add_record(chunk, body, fields);
    if (status < 0)
        return status;
    if (text_find(record, '"'))
        chunk->place.line += text_count_newlines(record) - 1;
    return GrB_SUCCESS;
}

// ---- Whole files

static TextSpan whole_records(TextSpan lines, void *body) {
    return records_whole(lines, ((const EdgeBody *)body)->layout.separator);
}

static void join_weights(TextChunk *chunk, EntryList *list, uint64_t lines_before, void *body) {
    weights_join(list, &((EdgeBody *)body)->notes, &chunk->batch, chunk->notes, lines_before);
}

static GrB_Info read_records(EntryList *list, LineReader *reader, EdgeBody *body) {
    const size_t *columns = body->layout.columns;
    bool is_weighted = columns[ROLE_WEIGHT] != NO_COLUMN;
    body->is_plain = columns[ROLE_SOURCE] == 0 && columns[ROLE_TARGET] == 1 && !body->layout.is_bipartite &&
                     (!is_weighted || columns[ROLE_WEIGHT] == 2);
    *list = (EntryList){.type = is_weighted ? WEIGHT_INT64 : WEIGHT_NONE,
                        .mirror = body->layout.is_undirected ? MIRROR_SAME : MIRROR_NONE};
    BodyGrammar grammar = {.parse_record = parse_record,
                           .whole_records = whole_records,
                           .review = is_weighted ? join_weights : NULL,
                           .format = body};
    IO_TRY(read_body(list, reader, &grammar));
    return weights_check_marks(&body->notes, body->layout.separator, reader->place.name);
}

static GrB_Info read_vertices(EntryList *list, const char *path, const EdgeBody *of_edges) {
    InputFile input;
    LineReader reader = {0};
    EdgeBody body = {.table = of_edges->table};
    GrB_Info status = input_open(&input, path);
    if (status == GrB_SUCCESS)
        status = input_next_member(&input, &path);
    if (status == GrB_SUCCESS)
        status = line_reader_open(&reader, &input);
    if (status == GrB_SUCCESS)
        status = line_reader_begin_text(&reader);
    if (status == GrB_SUCCESS) {
        vertex_layout_read(&body.layout, &reader, &of_edges->layout);
        status = read_records(list, &reader, &body);
    }
    if (status == GrB_SUCCESS && input.is_archive && input_next_member(&input, &path) == GrB_SUCCESS)
        status = IO_REFUSE(whole_input(input.name),
                           "the archive holds several files; unpack the list of vertices");
    line_reader_close(&reader);
    input_close(&input);
    return status == GrB_NO_VALUE ? GrB_SUCCESS : status;
}

// A data frame may write 2 in one column and 2.0, or 2e+00, in the other.
static GrB_Info check_spellings(const VertexIds *ids, const char *name) {
    for (GrB_Index vertex = 0; !ids_are_numbers(ids) && vertex < ids->count; vertex++) {
        char plain[NUMBER_ROOM + 1] = "-";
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
        *spell_natural(plain + negative, magnitude) = '\0';
        if (vertex_ids_find(&(GrB_Index){0}, ids, plain))
            return IO_REFUSE(
                whole_input(name),
                "the ids '%s' and '%s' are one number spelled in two ways; write ids as whole numbers", plain,
                text_excerpt_of(text_of(id)).string);
    }
    return GrB_SUCCESS;
}

static gn_file_format format_of(char separator) {
    if (separator == ' ')
        return GN_FILE_EDGE_LIST;
    return separator == '\t' ? GN_FILE_TSV : GN_FILE_CSV;
}

GrB_Info read_edges(gn_graph *graph, LineReader *reader, const gn_load_options *options) {
    const char *name = reader->place.name;
    EdgeBody body = {0};
    IO_TRY(edge_layout_read(&body.layout, reader, options));
    graph->info.format = format_of(body.layout.separator);
    graph->info.header_line = body.layout.header_line;
    graph->info.separator = body.layout.separator;
    // NO_COLUMN becomes 0.
    graph->info.source_column = body.layout.columns[ROLE_SOURCE] + 1;
    graph->info.target_column = body.layout.columns[ROLE_TARGET] + 1;
    graph->info.weight_column = body.layout.columns[ROLE_WEIGHT] + 1;
    EntryList edges = {0}, vertices = {0};
    body.table = id_table_new();
    GrB_Info status = body.table ? read_records(&edges, reader, &body) : io_out_of_memory(name);
    if (status == GrB_SUCCESS && options->vertices)
        status = read_vertices(&vertices, options->vertices, &body);
    if (status == GrB_SUCCESS)
        status = number_vertices(&graph->ids, &edges, &vertices, body.table, name);
    if (status == GrB_SUCCESS && body.layout.has_numbers)
        status = check_spellings(&graph->ids, name);
    id_table_free(body.table);
    entry_list_free(&vertices);
    if (status == GrB_SUCCESS)
        status = entry_list_build(graph, &edges, options, name);
    entry_list_free(&edges);
    return status;
}
