#include "io/sample.h"

#include "io/numbers.h"
#include "io/weights.h"

void sample_take(text_sample *sample, text_span lines, char separator) {
    sample->separator = separator;
    sample->count = 0;
    while (!text_is_empty(lines) && sample->count < SAMPLE_RECORDS) {
        text_span start = lines;
        size_t width = 0;
        if (starts_with_comment(lines)) {
            text_take_line(&lines);
        } else if (record_take(NULL, 0, &width, &lines, separator) != FIELD_LAST) {
            lines = start;
            text_take_line(&lines);
            width = 1;
        }
        if (width > 0)
            sample->records[sample->count++] = (sample_record){{start.begin, lines.begin}, width};
    }
}

text_span sample_field(const text_sample *sample, size_t record, size_t column) {
    text_span rest = sample->records[record].text;
    record_field field = {{rest.begin, rest.begin}, false};
    for (size_t k = 0; column < sample->records[record].width && k <= column; k++)
        if (field_take(&field, &rest, sample->separator) > FIELD_LAST)
            return (text_span){rest.begin, rest.begin};
    return field.text;
}

bool sample_has_number(const text_sample *sample, size_t record, size_t column) {
    return text_to_real(&(double){0}, sample_field(sample, record, column)) == NUMBER_OK;
}

size_t sample_find_role(const text_sample *sample, size_t record, column_role role) {
    text_span rest = sample->records[record].text;
    size_t best = NO_COLUMN, least_doubt = SIZE_MAX;
    for (size_t column = 0; column < sample->records[record].width && column < MAX_COLUMNS; column++) {
        record_field field;
        field_take(&field, &rest, sample->separator);
        heading_sense sense = sense_of_heading(field.text);
        if (sense.role == role && sense.doubt < least_doubt) {
            best = column;
            least_doubt = sense.doubt;
        }
    }
    return best;
}

// Whether the id is the heading, or differs from it only by a number at the end, as user7 does from user1.
static bool is_of_a_kind(text_span id, text_span heading) {
    size_t length = text_length(heading);
    while (!text_is_empty(heading) && heading.end[-1] >= '0' && heading.end[-1] <= '9')
        heading.end--;
    while (length > text_length(heading) && !text_is_empty(id) && id.end[-1] >= '0' && id.end[-1] <= '9')
        id.end--;
    return text_equals(id, heading);
}

// A number, or the same words in other edges, shows an edge between vertices that are so named.
bool sample_is_known_header(const text_sample *sample, size_t record) {
    size_t columns[] = {sample_find_role(sample, record, ROLE_SOURCE),
                        sample_find_role(sample, record, ROLE_TARGET)};
    if (columns[0] == NO_COLUMN || columns[1] == NO_COLUMN || sample_has_number(sample, record, 2))
        return false;
    if (record == 0 && text_equals_ignoring_case(sample_field(sample, 0, columns[0]), "source") &&
        text_equals_ignoring_case(sample_field(sample, 0, columns[1]), "target"))
        return true;
    for (size_t k = 0; k < sample->count; k++)
        for (size_t pair = 0; pair < 4 && !text_equals(sample->records[k].text, sample->records[record].text);
             pair++)
            if (is_of_a_kind(sample_field(sample, k, columns[pair / 2]),
                             sample_field(sample, record, columns[pair % 2])))
                return false;
    return true;
}

// Two ids without any likely separator, and a weight.
static bool is_weighted_edge(const text_sample *sample, size_t record) {
    for (const char *separator = ",;|"; *separator; separator++)
        if (text_find(sample_field(sample, record, 0), *separator) ||
            text_find(sample_field(sample, record, 1), *separator))
            return false;
    return sample->records[record].width == 3 && word_is_weight(sample_field(sample, record, 2));
}

// 0 without a header that has edges below it; 1 if one of them has more fields than it; else 2.
static uint64_t sense_of_header(const text_sample *sample) {
    for (size_t header = 0; header < sample->count; header++) {
        bool is_last = header + 1 == sample->count;
        if (!sample_is_known_header(sample, header) || (!is_last && sample->records[header + 1].width < 2))
            continue;
        for (size_t k = header + 1; k < sample->count; k++)
            if (sample->records[k].width > sample->records[header].width)
                return 1;
        return 2;
    }
    return 0;
}

// By falling importance: a header, pairs of numbers, weights on most lines, lines of several fields, and
// lines of exactly two.
static uint64_t sense_of(const text_sample *sample) {
    uint64_t numbers = 0, weights = 0, several = 0, pairs = 0;
    for (size_t k = 0; k < sample->count; k++) {
        numbers += sample_has_number(sample, k, 0) && sample_has_number(sample, k, 1);
        weights += is_weighted_edge(sample, k);
        several += sample->records[k].width >= 2;
        pairs += sample->records[k].width == 2;
    }
    // Spaces are in titles and in names, so only most lines are asked of the other separators.
    if (sample->separator != ' ' && 2 * several > sample->count)
        several += several;
    bool is_weighted = 2 * weights > sample->count;
    return sense_of_header(sample) << 32 | numbers << 24 | (uint64_t)is_weighted << 16 | several << 8 | pairs;
}

void sample_take_best(text_sample *sample, text_span lines, const char *separators) {
    char best = *separators;
    for (uint64_t most_sense = 0; *separators; separators++) {
        sample_take(sample, lines, *separators);
        uint64_t sense = sense_of(sample);
        if (sense > most_sense) {
            most_sense = sense;
            best = *separators;
        }
    }
    sample_take(sample, lines, best);
}
