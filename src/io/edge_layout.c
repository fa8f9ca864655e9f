#include "io/edge_layout.h"

// KONECT starts a file with "% sym ...", "% asym ..." or "% bip ...".
static void read_konect_line(EdgeLayout *layout, TextSpan text) {
    while (text_take_line_end(&text))
        ;
    if (!text_take_char(&text, '%'))
        return;
    TextSpan kind = text_take_word(&text);
    layout->is_bipartite = text_equals_ignoring_case(kind, "bip");
    layout->is_undirected = layout->is_bipartite || text_equals_ignoring_case(kind, "sym");
}

// A field too many shows a separator inside a name or a number, or a weight where the first edge had none.
// Lists with spaces may go on behind the weight, as KONECT's do with a time.
static size_t width_allowed(const EdgeLayout *layout, const TextSample *sample, size_t header,
                            const gn_load_options *options) {
    if (header != NO_HEADER)
        return sample->records[header].width;
    bool may_go_on =
        layout->separator == ' ' && (layout->columns[ROLE_WEIGHT] != NO_COLUMN || layout->has_attributes);
    return sample->count == 0 || may_go_on || options->ignore_weights ? SIZE_MAX : sample->records[0].width;
}

// One word above a list of numbers is a title, even where no header follows.
static void drop_lone_titles(TextSample *sample, LineReader *reader) {
    size_t titles = 0;
    while (titles < sample->count && sample->records[titles].width == 1 &&
           !sample_has_number(sample, titles, 0))
        titles++;
    if (titles == 0 || !sample_has_only_numbers(sample, titles, 0) ||
        !sample_has_only_numbers(sample, titles, 1))
        return;
    line_reader_skip_to(reader, sample->records[titles].text.begin);
    sample_take(sample, text_whole_lines(reader->unread), sample->separator);
}

GrB_Info edge_layout_read(EdgeLayout *layout, LineReader *reader, const gn_load_options *options) {
    TextSample sample;
    size_t header = NO_HEADER;
    *layout = (EdgeLayout){.columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    read_konect_line(layout, reader->unread);
    layout->separator = choose_separator(reader, options);
    sample_take(&sample, text_whole_lines(reader->unread), layout->separator);
    IO_TRY(find_header(&header, &sample, options, reader));
    if (header == NO_HEADER && options->header != GN_HEADER_NO)
        drop_lone_titles(&sample, reader);
    InputPlace place =
        header == NO_HEADER ? whole_input(reader->place.name) : place_of_record(&sample, header, reader);
    IO_TRY(choose_columns(layout, &sample, header, options, place));
    layout->width = width_allowed(layout, &sample, header, options);
    size_t first = header == NO_HEADER ? 0 : header + 1;
    layout->has_numbers = sample_has_only_numbers(&sample, first, layout->columns[ROLE_SOURCE]) &&
                          sample_has_only_numbers(&sample, first, layout->columns[ROLE_TARGET]);
    layout->header_line = place.line;
    if (header == NO_HEADER)
        return GrB_SUCCESS;
    TextSpan text = sample.records[header].text;
    if (text_length(text) < sizeof layout->header)
        memcpy(layout->header, text.begin, text_length(text));
    line_reader_skip_to(reader, text.end);
    return GrB_SUCCESS;
}
