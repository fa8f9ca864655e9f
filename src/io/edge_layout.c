#include "io/edge_layout.h"

#include "io/numbers.h"

// KONECT starts a file with "% sym ...", "% asym ..." or "% bip ...".
static void read_konect_line(edge_layout *layout, text_span text) {
    while (text_take_line_end(&text))
        ;
    if (!text_take_char(&text, '%'))
        return;
    text_span kind = text_take_word(&text);
    layout->is_bipartite = text_equals_ignoring_case(kind, "bip");
    layout->is_undirected = layout->is_bipartite || text_equals_ignoring_case(kind, "sym");
}

// Excel reads a first line "sep=;" as the separator.
static char take_declared_separator(line_reader *reader) {
    text_span rest = reader->unread;
    if (!text_take_prefix(&rest, "sep=") || text_is_empty(rest))
        return 0;
    char separator = *rest.begin++;
    if (!text_take_line_end(&rest))
        return 0;
    line_reader_skip_to(reader, rest.begin);
    return separator;
}

static void take_sample(text_sample *sample, line_reader *reader, const gn_load_options *options) {
    char declared = take_declared_separator(reader);
    char given[] = {(char)(options->separator ? options->separator : declared), 0};
    const char *separators = "\t,;| ";
    if (*given)
        separators = given;
    else if (options->format == GN_FILE_CSV || options->format == GN_FILE_TSV)
        separators = options->format == GN_FILE_CSV ? ",;" : "\t";
    sample_take_best(sample, text_whole_lines(reader->unread), separators);
}

// A field too many shows a separator inside a name or a number, or a weight where the first edge had none.
// Lists with spaces may go on behind the weight, as KONECT's do with a time.
static size_t width_allowed(const edge_layout *layout, const text_sample *sample, size_t header,
                            const gn_load_options *options) {
    if (header != NO_HEADER)
        return sample->records[header].width;
    bool may_go_on =
        layout->separator == ' ' && (layout->columns[ROLE_WEIGHT] != NO_COLUMN || layout->has_attributes);
    return sample->count == 0 || may_go_on || options->ignore_weights ? SIZE_MAX : sample->records[0].width;
}

// Missing values, and repeats of the record above the first, do not count.
static bool all_have_numbers(const text_sample *sample, size_t first, size_t column) {
    size_t numbers = 0;
    for (size_t k = first; k < sample->count; k++) {
        if (sample_has_number(sample, k, column))
            numbers++;
        else if (!marks_missing_value(sample_field(sample, k, column)) &&
                 !(first > 0 && text_equals(sample->records[k].text, sample->records[first - 1].text)))
            return false;
    }
    return numbers > 0;
}

// One word above a list of numbers is a title, even where no header follows.
static void drop_lone_titles(text_sample *sample, line_reader *reader) {
    size_t titles = 0;
    while (titles < sample->count && sample->records[titles].width == 1 &&
           !sample_has_number(sample, titles, 0))
        titles++;
    if (titles == 0 || !all_have_numbers(sample, titles, 0) || !all_have_numbers(sample, titles, 1))
        return;
    line_reader_skip_to(reader, sample->records[titles].text.begin);
    sample_take(sample, text_whole_lines(reader->unread), sample->separator);
}

GrB_Info edge_layout_read(edge_layout *layout, line_reader *reader, const gn_load_options *options) {
    text_sample sample;
    size_t header = NO_HEADER;
    *layout = (edge_layout){.columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    read_konect_line(layout, reader->unread);
    take_sample(&sample, reader, options);
    layout->separator = sample.separator;
    IO_TRY(find_header(&header, &sample, options, reader));
    if (header == NO_HEADER && options->header != GN_HEADER_NO)
        drop_lone_titles(&sample, reader);
    input_place place =
        header == NO_HEADER ? whole_input(reader->place.name) : place_of_record(&sample, header, reader);
    IO_TRY(choose_columns(layout, &sample, header, options, place));
    layout->width = width_allowed(layout, &sample, header, options);
    size_t first = header == NO_HEADER ? 0 : header + 1;
    layout->has_numbers = all_have_numbers(&sample, first, layout->columns[ROLE_SOURCE]) &&
                          all_have_numbers(&sample, first, layout->columns[ROLE_TARGET]);
    layout->header_line = place.line;
    if (header == NO_HEADER)
        return GrB_SUCCESS;
    text_span text = sample.records[header].text;
    if (text_length(text) < sizeof layout->header)
        memcpy(layout->header, text.begin, text_length(text));
    line_reader_skip_to(reader, text.end);
    return GrB_SUCCESS;
}

// The ids' column where the first record is a header, or NO_COLUMN. Data frames put row numbers in front.
static size_t column_of_vertices(const text_sample *sample, bool has_numbers) {
    if (sample->count == 0)
        return NO_COLUMN;
    size_t column = sample_find_role(sample, 0, ROLE_VERTEX);
    if (column == NO_COLUMN && text_is_empty(sample_field(sample, 0, 0)))
        return 1;
    bool is_above_numbers = has_numbers && !sample_has_number(sample, 0, 0) && all_have_numbers(sample, 1, 0);
    return column == NO_COLUMN && is_above_numbers ? 0 : column;
}

// The separator is the first that shows a header of several fields, or numbers where the edges have them. If
// none does, it is that of the edges; but a space is then part of a name, as it is below a header of one
// word.
void vertex_layout_read(edge_layout *layout, line_reader *reader, const edge_layout *of_edges) {
    text_sample sample;
    char declared = take_declared_separator(reader);
    text_span lines = text_whole_lines(reader->unread);
    char separator = declared;
    for (const char *other = "\t,;| "; !separator && *other; other++) {
        sample_take(&sample, lines, *other);
        bool has_header = column_of_vertices(&sample, false) != NO_COLUMN;
        bool has_columns = has_header && sample.records[0].width > 1;
        bool has_numbers =
            of_edges->has_numbers && sample.count > 0 && sample_has_number(&sample, sample.count - 1, 0);
        if (*other != ' ' ? has_columns || has_numbers : has_numbers && (has_columns || !has_header))
            separator = *other;
    }
    if (!separator)
        separator = (char)(of_edges->separator == ' ' ? '\t' : of_edges->separator);
    sample_take(&sample, lines, separator);
    size_t column = column_of_vertices(&sample, of_edges->has_numbers);
    *layout = (edge_layout){.separator = separator,
                            .columns = {column == NO_COLUMN ? 0 : column, NO_COLUMN, NO_COLUMN},
                            .width = SIZE_MAX,
                            .has_numbers = of_edges->has_numbers};
    if (column != NO_COLUMN)
        line_reader_skip_to(reader, sample.records[0].text.end);
}
