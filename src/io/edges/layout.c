// The steps from a file's first lines to its layout.
#include "io/edges/layout.h"

// KONECT starts a file with "% sym ...", "% asym ..." or "% bip ...". Gives whether this one starts so.
static bool read_konect_line(EdgeLayout *layout, TextSpan text) {
    while (text_take_line_end(&text))
        ;
    TextSpan kind = text_take_char(&text, '%') ? text_take_word(&text) : text_of("");
    layout->is_bipartite = text_equals_ignoring_case(kind, "bip");
    layout->is_undirected = layout->is_bipartite || text_equals_ignoring_case(kind, "sym");
    return layout->is_undirected || text_equals_ignoring_case(kind, "asym");
}

// R puts quotes around its row numbers, and gives them no heading. Sizes are only a title, and so are unknown
// words that are far from the edges' width.
static GrB_Info fit_header(TextSample *sample) {
    Record *header = &sample->header, *row = &sample->records[sample->first];
    bool has_words = !word_is_number(field_of(header, 0));
    bool is_one_short = has_words && header->width > 1 && header->width + 1 == row->width;
    if (is_one_short && row->fields[0].is_quoted && column_has_only(sample, 0, word_is_number) &&
        !(row->fields[1].is_quoted && column_has_only(sample, 1, word_is_number))) {
        memmove(header->fields + 1, header->fields, sizeof header->fields - sizeof *header->fields);
        header->fields[0] = (RecordField){text_of(""), false};
        header->width++;
    } else if (header->width < row->width || (sample->separator == ' ' && header->width > row->width)) {
        header->width = 0;
        if ((is_one_short || find_known_header(sample)) && !has_chosen_ends(sample))
            return sample_refuse(sample,
                                 "the line above lacks a heading for each column; choose the columns by "
                                 "number, with --source-column, --target-column and --weight-column");
    }
    return GrB_SUCCESS;
}

// Sets the number of columns to choose from, and the most that a record may have.
static void measure(EdgeLayout *layout, TextSample *sample, bool is_konect) {
    sample->width = sample->header.width > 2 ? sample->header.width : 2;
    for (size_t k = sample->first; sample->header.width == 0 && k < sample->count; k++)
        sample->width = sample->records[k].width > sample->width ? sample->records[k].width : sample->width;
    layout->has_attributes = sample->header.width == 0 && column_has(sample, 2, word_opens_attributes);
    bool has_tail = sample->header.width == 0 && sample->width > 2 && (layout->has_attributes || is_konect);
    layout->most_width = has_tail ? SIZE_MAX : sample->width;
    sample->width = has_tail ? 3 : sample->width;
}

GrB_Info read_edge_layout(EdgeLayout *layout, TextSample *sample, bool is_named_csv) {
    *layout = (EdgeLayout){.columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    size_t *columns = layout->columns;
    const Record *header = &sample->header;
    bool is_konect = read_konect_line(layout, sample->reader->unread);
    // SNAP's files that start in this way list each edge in one direction.
    layout->is_undirected |= text_starts_with_ignoring_case(sample->reader->unread, "# undirected graph");
    IO_TRY(choose_separator(sample, is_named_csv));
    IO_TRY(choose_header(sample));
    const char *body = header->width > 0 ? header->text.end : NULL;
    IO_TRY(body && sample->first < sample->count ? fit_header(sample) : GrB_SUCCESS);
    measure(layout, sample, is_konect);
    if (layout->most_width != SIZE_MAX && !has_chosen_ends(sample))
        IO_TRY(check_table_shape(sample));
    IO_TRY(choose_columns(columns, sample));
    if (layout->has_attributes && !sample->options->weight_column &&
        text_is_empty(weight_attribute(sample->reader->unread)))
        columns[ROLE_WEIGHT] = NO_COLUMN;
    // A field that is missing between spaces shifts those behind it.
    bool may_shift = columns[ROLE_WEIGHT] != NO_COLUMN || columns[ROLE_SOURCE] + columns[ROLE_TARGET] > 1;
    layout->least_width = sample->separator == ' ' && may_shift ? sample->width : 0;
    layout->separator = sample->separator;
    layout->type_column = find_column(header, "type");
    layout->header_line = header->width > 0 ? position_of_record(sample, header).line : 0;
    if (header->width > 0 && text_length(header->text) < sizeof layout->header)
        memcpy(layout->header, header->text.begin, text_length(header->text));
    layout->has_numbers = column_has_only(sample, columns[ROLE_SOURCE], word_is_number) &&
                          column_has_only(sample, columns[ROLE_TARGET], word_is_number);
    if (!body && sample->options->header == GN_HEADER_AUTO && sample->count > 0 && !is_konect)
        doubt_first_record(layout, sample);
    line_reader_skip_to(sample->reader, body ? body : text_behind_remarks(sample->reader->unread));
    return GrB_SUCCESS;
}
