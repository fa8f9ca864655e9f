// Which separator a list of edges has: the one under which its first lines make the most sense.
#include "io/edge_layout.h"
#include "io/weights.h"

typedef enum { HEADER_ABSENT, HEADER_TOO_NARROW, HEADER_FITS } HeaderFit;

// Two ids without any likely separator, and a weight.
static bool is_weighted_edge(const TextSample *sample, size_t record) {
    for (const char *separator = ",;|"; *separator; separator++)
        if (text_find(sample_field(sample, record, 0), *separator) ||
            text_find(sample_field(sample, record, 1), *separator))
            return false;
    return sample->records[record].width == 3 && word_is_weight(sample_field(sample, record, 2));
}

// A header counts only if it is the last record, or has an edge below it.
static HeaderFit fit_of_header(const TextSample *sample) {
    for (size_t header = 0; header < sample->count; header++) {
        bool is_last = header + 1 == sample->count;
        if (!sample_is_known_header(sample, header) || (!is_last && sample->records[header + 1].width < 2))
            continue;
        for (size_t k = header + 1; k < sample->count; k++)
            if (sample->records[k].width > sample->records[header].width)
                return HEADER_TOO_NARROW;
        return HEADER_FITS;
    }
    return HEADER_ABSENT;
}

// A byte for each of these, by falling importance: a header, pairs of numbers, weights on most lines, lines
// of several fields, and lines of exactly two.
static uint64_t sense_of(const TextSample *sample) {
    _Static_assert(2 * SAMPLE_RECORDS <= UINT8_MAX, "each count must fit its byte");
    uint64_t header = fit_of_header(sample), numbers = 0, weights = 0, several = 0, pairs = 0;
    for (size_t k = 0; k < sample->count; k++) {
        numbers += sample_has_number(sample, k, 0) && sample_has_number(sample, k, 1);
        weights += is_weighted_edge(sample, k);
        several += sample->records[k].width >= 2;
        pairs += sample->records[k].width == 2;
    }
    // Titles and names have spaces too, so another separator beats them once it is in most lines.
    if (sample->separator != ' ' && 2 * several > sample->count)
        several *= 2;
    uint64_t is_weighted = 2 * weights > sample->count;
    return header << 32 | numbers << 24 | is_weighted << 16 | several << 8 | pairs;
}

static char best_separator(TextSpan lines, const char *separators) {
    char best = *separators;
    for (uint64_t most_sense = 0; *separators; separators++) {
        TextSample sample;
        sample_take(&sample, lines, *separators);
        uint64_t sense = sense_of(&sample);
        if (sense > most_sense) {
            most_sense = sense;
            best = *separators;
        }
    }
    return best;
}

char take_declared_separator(LineReader *reader) {
    TextSpan rest = reader->unread;
    if (!text_take_prefix(&rest, "sep=") || text_is_empty(rest))
        return 0;
    char separator = *rest.begin++;
    if (!text_take_line_end(&rest))
        return 0;
    line_reader_skip_to(reader, rest.begin);
    return separator;
}

char choose_separator(LineReader *reader, const gn_load_options *options) {
    char declared = take_declared_separator(reader);
    if (options->separator)
        return options->separator;
    if (declared)
        return declared;
    if (options->format == GN_FILE_TSV)
        return '\t';
    return best_separator(text_whole_lines(reader->unread),
                          options->format == GN_FILE_CSV ? ",;" : LIKELY_SEPARATORS);
}
