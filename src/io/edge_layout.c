#include "io/edge_layout.h"

#include "io/weights.h"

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
    const char *separators = "\t;,| ";
    if (*given)
        separators = given;
    else if (options->format == GN_FILE_CSV || options->format == GN_FILE_TSV)
        separators = options->format == GN_FILE_CSV ? ";," : "\t";
    sample_take_best(sample, text_whole_lines(reader->unread), separators);
}

static bool is_taken(const edge_layout *layout, size_t column) {
    return column == layout->columns[ROLE_SOURCE] || column == layout->columns[ROLE_TARGET] ||
           column == layout->columns[ROLE_WEIGHT];
}

// A column without a heading holds the row numbers of a data frame.
static size_t first_free_column(const edge_layout *layout, const text_sample *sample, size_t header) {
    size_t column = 0;
    while (is_taken(layout, column) || (header != NO_HEADER && column < sample->records[header].width &&
                                        text_is_empty(sample_field(sample, header, column))))
        column++;
    return column;
}

// Without a header the third field is a weight, unless it is NetworkX's empty list of attributes.
static bool holds_weights(const text_sample *sample, size_t header, size_t column,
                          const gn_load_options *options) {
    if (header == NO_HEADER)
        return sample->count > 0 && column < sample->records[0].width && !options->source_column &&
               !options->target_column && !text_equals(sample_field(sample, 0, column), text_of("{}"));
    if (column + 1 != sample->records[header].width ||
        role_of_heading(sample_field(sample, header, column)) != ROLE_UNKNOWN)
        return false;
    for (size_t k = header + 1; k < sample->count; k++)
        if (word_is_weight(sample_field(sample, k, column)))
            return true;
    return false;
}

static GrB_Info take_named_columns(edge_layout *layout, const text_sample *sample, size_t header,
                                   const gn_load_options *options, input_place place) {
    const char *given[] = {options->source_column, options->target_column, options->weight_column};
    for (size_t role = 0; role < EDGE_ROLES; role++) {
        size_t column = given[role] ? find_column(given[role], sample, header) : NO_COLUMN;
        if (given[role] && column == NO_COLUMN)
            return IO_REFUSE(place,
                             "there is no column '%s'; give a name from the header, or a number from 1 to %d",
                             text_excerpt_of(text_of(given[role])).string, MAX_COLUMNS);
        if (given[role] && is_taken(layout, column))
            return IO_REFUSE(place, "column %zu is chosen twice", column + 1);
        layout->columns[role] = column;
    }
    return GrB_SUCCESS;
}

// By the options, then by the header's words, then from the left.
static void choose_other_columns(edge_layout *layout, const text_sample *sample, size_t header,
                                 const gn_load_options *options) {
    size_t *columns = layout->columns;
    bool is_known = header != NO_HEADER && sample_is_known_header(sample, header);
    for (column_role role = is_known ? ROLE_SOURCE : ROLE_WEIGHT; header != NO_HEADER && role <= ROLE_WEIGHT;
         role++) {
        size_t column = sample_find_role(sample, header, role);
        if (columns[role] == NO_COLUMN && !is_taken(layout, column))
            columns[role] = column;
    }
    for (column_role role = ROLE_SOURCE; role <= ROLE_WEIGHT; role++) {
        size_t column = first_free_column(layout, sample, header);
        if (columns[role] == NO_COLUMN && column < MAX_COLUMNS &&
            (role != ROLE_WEIGHT || holds_weights(sample, header, column, options)))
            columns[role] = column;
    }
    if (options->ignore_weights)
        columns[ROLE_WEIGHT] = NO_COLUMN;
}

// A field too many shows a separator inside a name or a number, or a weight where the first edge had none.
// Lists with spaces may go on behind the weight, as KONECT's do with a time.
static size_t width_allowed(const edge_layout *layout, const text_sample *sample, size_t header,
                            const gn_load_options *options) {
    if (header != NO_HEADER)
        return sample->records[header].width;
    bool may_go_on = layout->separator == ' ' && layout->columns[ROLE_WEIGHT] != NO_COLUMN;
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
    IO_TRY(take_named_columns(layout, &sample, header, options, place));
    choose_other_columns(layout, &sample, header, options);
    if (layout->columns[ROLE_SOURCE] == NO_COLUMN || layout->columns[ROLE_TARGET] == NO_COLUMN)
        return IO_REFUSE(place, "the first %d columns have no heading", MAX_COLUMNS);
    layout->width = width_allowed(layout, &sample, header, options);
    size_t first = header == NO_HEADER ? 0 : header + 1;
    layout->has_numbers = all_have_numbers(&sample, first, layout->columns[ROLE_SOURCE]) &&
                          all_have_numbers(&sample, first, layout->columns[ROLE_TARGET]);
    layout->header_line = place.line;
    if (header != NO_HEADER)
        line_reader_skip_to(reader, sample.records[header].text.end);
    return GrB_SUCCESS;
}

void vertex_layout_read(edge_layout *layout, line_reader *reader, const edge_layout *of_edges) {
    text_sample sample;
    char declared = take_declared_separator(reader);
    *layout = (edge_layout){.separator = (char)(declared ? declared : of_edges->separator),
                            .columns = {0, NO_COLUMN, NO_COLUMN},
                            .width = SIZE_MAX,
                            .has_numbers = of_edges->has_numbers};
    // Among numbers, any separator may end an id.
    text_span lines = text_whole_lines(reader->unread);
    sample_take(&sample, lines, layout->separator);
    for (const char *other = ",; "; layout->has_numbers && *other && sample.count > 0 &&
                                    !sample_has_number(&sample, sample.count - 1, 0);
         other++)
        sample_take(&sample, lines, *other);
    if (sample.count == 0)
        return;
    if (sample_has_number(&sample, sample.count - 1, 0))
        layout->separator = sample.separator;
    sample_take(&sample, lines, layout->separator);
    size_t column = sample_find_role(&sample, 0, ROLE_VERTEX);
    bool is_above_numbers =
        layout->has_numbers && !sample_has_number(&sample, 0, 0) && all_have_numbers(&sample, 1, 0);
    if (column == NO_COLUMN && !is_above_numbers)
        return;
    layout->columns[ROLE_SOURCE] = column == NO_COLUMN ? 0 : column;
    line_reader_skip_to(reader, sample.records[0].text.end);
}
