// Which line is the header, and so which are a title. Where that could lose an edge, the caller must say.
#include "io/edge_layout.h"
#include "io/numbers.h"
#include "io/readers.h"
#include "io/weights.h"

InputPlace place_of_record(const TextSample *sample, size_t record, const LineReader *reader) {
    size_t above = text_count_newlines((TextSpan){reader->unread.begin, sample->records[record].text.begin});
    return (InputPlace){reader->place.name, reader->place.line + above + 1};
}

// From 0, or NO_COLUMN unless it is a column's number.
static size_t column_by_number(const char *option) {
    uint64_t number = 0;
    bool is_number = text_to_natural(&number, text_of(option)) == NUMBER_OK;
    return is_number && number >= 1 && number <= MAX_COLUMNS ? number - 1 : NO_COLUMN;
}

size_t find_column(const char *option, const TextSample *sample, size_t header) {
    size_t numbered = column_by_number(option);
    if (numbered != NO_COLUMN || header == NO_HEADER)
        return numbered;
    for (size_t k = 0; k < sample->records[header].width && k < MAX_COLUMNS; k++)
        if (text_equals_ignoring_case(sample_field(sample, header, k), option))
            return k;
    return NO_COLUMN;
}

// What the options or their defaults say of the columns before a header is found.
typedef struct {
    size_t columns[EDGE_ROLES];
    const char *heading; // one that an option names, or NULL
} ColumnGuess;

static ColumnGuess guess_columns(const gn_load_options *options) {
    const char *given[] = {options->source_column, options->target_column, options->weight_column};
    ColumnGuess guess = {.heading = NULL};
    for (size_t role = 0; role < EDGE_ROLES; role++) {
        size_t column = given[role] ? column_by_number(given[role]) : role;
        guess.columns[role] = column == NO_COLUMN ? role : column;
        guess.heading = column == NO_COLUMN ? given[role] : guess.heading;
    }
    return guess;
}

static int numbers_among_ids(const TextSample *sample, size_t record, const ColumnGuess *guess) {
    return sample_has_number(sample, record, guess->columns[ROLE_SOURCE]) +
           sample_has_number(sample, record, guess->columns[ROLE_TARGET]);
}

static bool has_weight(const TextSample *sample, size_t record, const ColumnGuess *guess) {
    return word_is_weight(sample_field(sample, record, guess->columns[ROLE_WEIGHT]));
}

// Where the last records begin that all have numbers as ids, or else all have weights; the count if none has.
static size_t start_of_numbers(const TextSample *sample, const ColumnGuess *guess) {
    size_t start = sample->count;
    while (start > 0 && numbers_among_ids(sample, start - 1, guess) == 2)
        start--;
    if (start == sample->count)
        while (start > 0 && has_weight(sample, start - 1, guess))
            start--;
    return start;
}

static size_t find_by_words(const TextSample *sample, const ColumnGuess *guess) {
    for (size_t k = 0; k < sample->count && k < MAX_TITLE_LINES; k++) {
        if (guess->heading ? find_column(guess->heading, sample, k) != NO_COLUMN
                           : sample_is_known_header(sample, k))
            return k;
    }
    return NO_HEADER;
}

// Whether a later record has the id that this one has in that role.
static bool id_comes_again(const TextSample *sample, size_t record, ColumnRole role,
                           const ColumnGuess *guess) {
    TextSpan id = sample_field(sample, record, guess->columns[role]);
    for (size_t k = record + 1; k < sample->count; k++)
        if (text_equals(id, sample_field(sample, k, guess->columns[ROLE_SOURCE])) ||
            text_equals(id, sample_field(sample, k, guess->columns[ROLE_TARGET])))
            return true;
    return false;
}

// A record of words above those of numbers. "a b n/a" above "b c 2" is a bad edge, since an id comes again.
static size_t find_above_numbers(const TextSample *sample, const ColumnGuess *guess) {
    size_t start = start_of_numbers(sample, guess);
    if (start == 0 || start == sample->count || start > MAX_TITLE_LINES)
        return NO_HEADER;
    size_t above = start - 1;
    bool has_numbers = numbers_among_ids(sample, above, guess) > 0 || has_weight(sample, above, guess);
    bool is_narrow = sample->records[above].width < sample->records[start].width;
    bool has_ids = id_comes_again(sample, above, ROLE_SOURCE, guess) ||
                   id_comes_again(sample, above, ROLE_TARGET, guess);
    return has_numbers || is_narrow || has_ids ? NO_HEADER : above;
}

// The last record if none has several.
static size_t first_with_several_fields(const TextSample *sample) {
    size_t record = 0;
    while (record + 1 < sample->count && sample->records[record].width == 1)
        record++;
    return record;
}

// Whether a record above the header is too much like the edges below it to be passed over.
static bool may_be_edge(const TextSample *sample, size_t record, size_t header, bool is_known,
                        const ColumnGuess *guess) {
    size_t model = header + 1 < sample->count ? header + 1 : header;
    if (sample->records[record].width != sample->records[model].width)
        return false;
    if (has_weight(sample, model, guess))
        return has_weight(sample, record, guess);
    return !is_known || numbers_among_ids(sample, record, guess) == 2 ||
           numbers_among_ids(sample, model, guess) < 2;
}

GrB_Info find_header(size_t *header, const TextSample *sample, const gn_load_options *options,
                     const LineReader *reader) {
    *header = NO_HEADER;
    if (options->header == GN_HEADER_NO || sample->count == 0)
        return GrB_SUCCESS;
    ColumnGuess guess = guess_columns(options);
    *header = find_by_words(sample, &guess);
    bool is_known = *header != NO_HEADER;
    if (!is_known && sample->records[0].width > 2 && text_is_empty(sample_field(sample, 0, 0)))
        *header = 0; // of a data frame, whose row numbers have no heading
    else if (!is_known)
        *header = find_above_numbers(sample, &guess);
    if (options->header == GN_HEADER_YES || guess.heading) {
        if (*header == NO_HEADER)
            *header = first_with_several_fields(sample);
        return GrB_SUCCESS;
    }
    for (size_t k = 0; *header != NO_HEADER && k < *header; k++)
        if (may_be_edge(sample, k, *header, is_known, &guess))
            return IO_REFUSE(place_of_record(sample, k, reader),
                             "this is an edge, or a title above a header on line %" PRIu64
                             "; say whether the file has a header",
                             place_of_record(sample, *header, reader).line);
    return GrB_SUCCESS;
}
