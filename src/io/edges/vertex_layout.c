// How a list of vertices is laid out, as its first lines and the edges that it goes with tell.
#include "io/edges/layout.h"

// The ids' column if the line is a header, or else NO_COLUMN. A data frame puts its row numbers in front.
static size_t column_of_vertices(const Record *line) {
    size_t column = find_heading(line, ROLE_VERTEX);
    return column == NO_COLUMN && line->width > 1 && text_is_empty(field_of(line, 0)) ? 1 : column;
}

// A separator shows in a header, or among numbers. Otherwise it is that of the edges, but names keep spaces.
static void take_vertex_sample(TextSample *sample, const EdgeLayout *of_edges) {
    for (const char *separator = LIKELY_SEPARATORS; *separator; separator++) {
        sample_take(sample, *separator);
        bool has_header = *separator != ' ' && column_of_vertices(sample->records) != NO_COLUMN;
        if (sample->records->width > 1 && (has_header || of_edges->has_numbers))
            return;
    }
    sample_take(sample, (char)(of_edges->separator == ' ' ? '\t' : of_edges->separator));
}

void read_vertex_layout(EdgeLayout *layout, TextSample *sample, const EdgeLayout *of_edges) {
    take_vertex_sample(sample, of_edges);
    const Record *first = sample->records;
    size_t column = column_of_vertices(first);
    bool has_word = first->width > 0 && !word_is_number(field_of(first, 0));
    sample->first = 1;
    bool has_header = column != NO_COLUMN ||
                      (has_word && of_edges->has_numbers && column_has_only(sample, 0, word_is_number));
    *layout = (EdgeLayout){.separator = sample->separator,
                           .columns = {column == NO_COLUMN ? 0 : column, NO_COLUMN, NO_COLUMN},
                           .type_column = NO_COLUMN,
                           .most_width = SIZE_MAX,
                           .has_numbers = of_edges->has_numbers};
    if (has_word && !has_header &&
        (of_edges->header_line || text_starts_with_ignoring_case(first->text, "sep=")))
        layout->doubted_line = position_of_record(sample, first).line;
    line_reader_skip_to(sample->reader,
                        has_header ? first->text.end : text_behind_remarks(sample->reader->unread));
}
