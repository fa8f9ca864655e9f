// Which line is the header. It has known words, or else a word above a column of numbers.
#include "io/edges/layout.h"
#include "io/formats/readers.h"

static bool has_number(const Record *record) {
    for (size_t k = 0; k < record->width && k < MAX_COLUMNS; k++)
        if (word_is_weight(field_of(record, k)))
            return true;
    return false;
}

// It has the heading that an option names, or else words for both ends that do not look like the ids.
static bool has_known_words(const TextSample *sample, const Record *line) {
    const char *given = sample->options->source_column;
    if (given && !word_is_number(text_of(given)))
        return find_column(line, given) != NO_COLUMN;
    size_t source = find_heading(line, ROLE_SOURCE);
    bool is_standard = line == sample->records && text_equals_ignoring_case(field_of(line, source), "source");
    for (const Record *edge = sample->records; edge < sample->records + sample->count && !is_standard; edge++)
        if (!text_equals(edge->text, line->text) &&
            text_equals_but_for_digits(field_of(line, source), field_of(edge, source)))
            return false;
    return source != NO_COLUMN && find_heading(line, ROLE_TARGET) != NO_COLUMN &&
           !word_is_weight(field_of(line, 2));
}

// A sentence may have the words "from" and "to", but has more words than an edge has fields.
const Record *find_known_header(const TextSample *sample) {
    for (size_t k = 0; k < sample->count && k < MAX_TITLE_LINES; k++)
        if ((sample->separator != ' ' ||
             sample->records[k].width <= sample->records[sample->count - 1].width) &&
            has_known_words(sample, &sample->records[k]))
            return &sample->records[k];
    return NULL;
}

// A line that has numbers counts only at the top, and by its first field, as in "Day 3" or a frame's ",0,1".
static const Record *find_above_numbers(TextSample *sample) {
    for (sample->first = 1; sample->first < sample->count && sample->first <= MAX_TITLE_LINES;
         sample->first++) {
        const Record *line = &sample->records[sample->first - 1];
        size_t tried = !has_number(line) ? line->width : sample->first == 1;
        for (size_t k = 0; k < tried && k < MAX_COLUMNS; k++)
            if (!word_is_weight(field_of(line, k)) && !marks_missing_value(field_of(line, k)) &&
                column_has_only(sample, k, word_is_weight))
                return line;
        if (has_number(line) && line->width == sample->records[sample->count - 1].width &&
            sample->options->header != GN_HEADER_YES)
            break;
    }
    return NULL;
}

// The last comment above the edges is their header if it has a heading for each column. The words must be
// known, unless they are parted as a table's are.
static bool take_commented_header(TextSample *sample) {
    Record *header = &sample->header, *edge = &sample->records[sample->first];
    const char *top = sample->first > 0 ? edge[-1].text.end : sample->reader->unread.begin;
    TextSpan line = last_comment((TextSpan){top, edge->text.begin}), words = comment_text(line), rest = words;
    if (text_is_empty(line))
        return false;
    bool fits = record_split(header, &rest, sample->separator) == edge->width;
    bool is_table = fits && edge->width > 2 && has_number(edge) && sample->separator != ' ';
    fits = fits || record_split(header, &words, ' ') == edge->width;
    header->width =
        fits && !has_number(header) && (is_table || has_known_words(sample, header)) ? edge->width : 0;
    header->text = line;
    return header->width > 0;
}

// A sentence that is taken for a header does harm only if it moves the ends, and it seldom starts with "id".
static GrB_Info check_commented_header(const TextSample *sample) {
    const Record *header = &sample->header;
    bool is_prose = sample->separator == ' ' || !text_find(header->text, sample->separator);
    bool moves_ends = find_heading(header, ROLE_SOURCE) + find_heading(header, ROLE_TARGET) != 1;
    if (is_prose && moves_ends && find_heading(header, ROLE_VERTEX) != 0 && !has_chosen_ends(sample))
        return sample_refuse(sample,
                             "this comment may be a header; give --header yes if it is, or else --header no");
    return GrB_SUCCESS;
}

GrB_Info choose_header(TextSample *sample) {
    if (sample->options->header == GN_HEADER_NO || sample->count == 0)
        return GrB_SUCCESS;
    bool is_there = sample->options->header == GN_HEADER_YES;
    const Record *known = find_known_header(sample), *header = known ? known : find_above_numbers(sample);
    const Record *edge = &sample->records[sample->count - 1], *wide = sample->records;
    while (wide->width == 1 && wide < edge)
        wide++;
    sample->first = (size_t)((header ? header + 1 : wide) - sample->records);
    if (!known && take_commented_header(sample))
        return is_there ? GrB_SUCCESS : check_commented_header(sample);
    header = !header && is_there ? wide : header;
    sample->first = header ? (size_t)(header - sample->records) + 1 : 0;
    sample->header = header ? *header : sample->header;
    for (const Record *line = sample->records; line < sample->records + sample->first && !is_there; line++) {
        bool may_be_edge = has_number(line) || (line < header && (!has_number(edge) || edge->width == 2));
        if (line != known && line->width == edge->width && may_be_edge)
            return IO_REFUSE(position_of_record(sample, line),
                             "this may be an edge or a title; " HEADER_ADVICE);
    }
    return GrB_SUCCESS;
}
