// How a list of vertices is laid out, as its first lines and the edges that it goes with tell.
#include "io/edge_layout.h"

// The ids' column where the first record is a header, or NO_COLUMN. Data frames put row numbers in front.
static size_t column_of_vertices(const TextSample *sample, bool has_numbers) {
    if (sample->count == 0)
        return NO_COLUMN;
    size_t column = sample_find_role(sample, 0, ROLE_VERTEX);
    if (column != NO_COLUMN)
        return column;
    if (text_is_empty(sample_field(sample, 0, 0)))
        return 1;
    bool is_above_numbers =
        has_numbers && !sample_has_number(sample, 0, 0) && sample_has_only_numbers(sample, 1, 0);
    return is_above_numbers ? 0 : NO_COLUMN;
}

// Whether the sample shows a header of several fields, or numbers where the edges have them. A space must
// show numbers, and is part of a name below a header of one word.
static bool shows_its_separator(const TextSample *sample, const EdgeLayout *of_edges) {
    bool has_header = column_of_vertices(sample, false) != NO_COLUMN;
    bool has_columns = has_header && sample->records[0].width > 1;
    bool has_numbers =
        of_edges->has_numbers && sample->count > 0 && sample_has_number(sample, sample->count - 1, 0);
    if (sample->separator == ' ')
        return has_numbers && (has_columns || !has_header);
    return has_numbers || has_columns;
}

// Where none shows, it is that of the edges, except that spaces stay within names.
static char separator_of_vertices(LineReader *reader, const EdgeLayout *of_edges) {
    char declared = take_declared_separator(reader);
    if (declared)
        return declared;
    for (const char *separator = LIKELY_SEPARATORS; *separator; separator++) {
        TextSample sample;
        sample_take(&sample, text_whole_lines(reader->unread), *separator);
        if (shows_its_separator(&sample, of_edges))
            return *separator;
    }
    return (char)(of_edges->separator == ' ' ? '\t' : of_edges->separator);
}

void vertex_layout_read(EdgeLayout *layout, LineReader *reader, const EdgeLayout *of_edges) {
    char separator = separator_of_vertices(reader, of_edges);
    TextSample sample;
    sample_take(&sample, text_whole_lines(reader->unread), separator);
    size_t column = column_of_vertices(&sample, of_edges->has_numbers);
    *layout = (EdgeLayout){.separator = separator,
                           .columns = {column == NO_COLUMN ? 0 : column, NO_COLUMN, NO_COLUMN},
                           .width = SIZE_MAX,
                           .has_numbers = of_edges->has_numbers};
    if (column != NO_COLUMN)
        line_reader_skip_to(reader, sample.records[0].text.end);
}
