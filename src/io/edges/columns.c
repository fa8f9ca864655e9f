// Which columns are the source, the target and the weight: by the options, then by the header's words, and
// then by what is left.
#include "io/edges/layout.h"
#include "io/text/numbers.h"

enum { FEWEST_NUMBERED_ROWS = 6 };

static bool is_taken(const size_t *columns, size_t column) {
    return column == columns[ROLE_SOURCE] || column == columns[ROLE_TARGET] || column == columns[ROLE_WEIGHT];
}

// It is the seconds or milliseconds from 1970 to a year between 1989 and 2039.
static bool is_unix_time(TextSpan field) {
    double time = 0;
    return text_to_real(&time, field) == NUMBER_OK &&
           ((time > 6e8 && time < 2.2e9) || (time > 6e11 && time < 2.2e12));
}

static bool is_open(const size_t *columns, const TextSample *sample, size_t column) {
    bool is_aside = sample->header.width > 0
                        ? heading_has_role(field_of(&sample->header, column), ROLE_ASIDE)
                        : !column_has(sample, column, text_is_filled) ||
                              (column == 3 && column_has_only(sample, column, is_unix_time));
    return !is_taken(columns, column) && (!is_aside || sample->width == 2);
}

// The first column counts the lines, and the last could hold ids. A path's sources count the lines too, but
// its targets keep step with them.
static bool may_have_row_numbers(const TextSample *sample, const size_t open[3]) {
    uint64_t previous[3] = {0};
    size_t steps = 0;
    for (size_t k = sample->first; k < sample->count; k++) {
        uint64_t numbers[3] = {0};
        for (size_t c = 0; c < 3; c++)
            if (text_to_natural(&numbers[c], field_of(&sample->records[k], open[c])) != NUMBER_OK)
                return false;
        if (k == sample->first ? numbers[0] > 1 : numbers[0] != previous[0] + 1)
            return false;
        steps += numbers[1] == previous[1] + 1;
        memcpy(previous, numbers, sizeof numbers);
    }
    size_t lines = sample->count - sample->first;
    return lines >= FEWEST_NUMBERED_ROWS && steps + 2 < lines;
}

// A number in front of names may be the row's or a time, and a name in the middle of three may be a relation.
static bool is_weighted_edge(const TextSample *sample, const size_t open[3]) {
    if (column_has_only(sample, open[0], word_is_number))
        return column_has_only(sample, open[1], word_is_number) && !may_have_row_numbers(sample, open) &&
               (!column_has_only(sample, open[0], is_unix_time) || column_has(sample, open[1], is_unix_time));
    return column_has(sample, open[2], word_is_weight) || column_has(sample, open[2], word_opens_attributes);
}

// In "drug,target,source", the last word says where the fact came from.
static bool may_name_provenance(const size_t *columns, const TextSample *sample, size_t first_open) {
    return !sample->options->source_column && first_open < columns[ROLE_TARGET] &&
           columns[ROLE_TARGET] < columns[ROLE_SOURCE] &&
           text_equals_ignoring_case(field_of(&sample->header, columns[ROLE_SOURCE]), "source");
}

static GrB_Info take_ends(size_t *columns, const TextSample *sample) {
    size_t open[MAX_COLUMNS] = {0}, count = 0;
    size_t needed = (size_t)(columns[ROLE_SOURCE] == NO_COLUMN) + (columns[ROLE_TARGET] == NO_COLUMN);
    for (size_t k = 0; k < sample->width && k < MAX_COLUMNS; k++)
        if (is_open(columns, sample, k))
            open[count++] = k;
    bool may_be_weighted = sample->header.width == 0 && count == 3 && needed == 2;
    bool is_clear = needed == 0 ? count == 0 || !may_name_provenance(columns, sample, open[0])
                                : count == needed || (may_be_weighted && is_weighted_edge(sample, open));
    if (!is_clear)
        return sample_refuse(sample,
                             "it is not clear which columns are the source and the target; choose them "
                             "with --source-column and --target-column, and any weight with --weight-column");
    for (size_t role = ROLE_SOURCE, used = 0; role <= ROLE_TARGET; role++)
        if (columns[role] == NO_COLUMN)
            columns[role] = open[used++];
    return GrB_SUCCESS;
}

// The weight is the only other column with numbers. Without a header, the third is one whatever it holds.
static GrB_Info take_weight(size_t *columns, const TextSample *sample) {
    for (size_t k = 0; k < sample->width && k < MAX_COLUMNS; k++) {
        bool has_weights = column_has(sample, k, word_is_weight) || (k == 2 && sample->header.width == 0);
        if (!has_weights || !is_open(columns, sample, k) ||
            text_ends_with_ignoring_case(field_of(&sample->header, k), "id"))
            continue;
        if (columns[ROLE_WEIGHT] != NO_COLUMN || k < columns[ROLE_SOURCE] || k < columns[ROLE_TARGET] ||
            column_has_only(sample, k, is_unix_time))
            return sample_refuse(sample,
                                 "it is not clear which column is the weight, if any; choose one with "
                                 "--weight-column, or give --ignore-weights");
        columns[ROLE_WEIGHT] = k;
    }
    return GrB_SUCCESS;
}

GrB_Info choose_columns(size_t columns[EDGE_ROLES], const TextSample *sample) {
    const gn_load_options *options = sample->options;
    const char *given[] = {options->source_column, options->target_column, options->weight_column};
    for (ColumnRole role = ROLE_SOURCE; role <= ROLE_WEIGHT; role++) {
        size_t column = given[role] ? find_column(&sample->header, given[role]) : NO_COLUMN;
        if (given[role] && (column == NO_COLUMN || is_taken(columns, column))) {
            char cause[256];
            snprintf(cause, sizeof cause, "there is no column '%s', or it is chosen twice",
                     text_name_of(text_of(given[role])).string);
            return sample_refuse(sample, cause);
        }
        columns[role] = column;
    }
    for (ColumnRole role = ROLE_SOURCE; role <= ROLE_WEIGHT; role++)
        if (!given[role] && !is_taken(columns, find_heading(&sample->header, role)))
            columns[role] = find_heading(&sample->header, role);
    IO_TRY(take_ends(columns, sample));
    if (options->ignore_weights)
        columns[ROLE_WEIGHT] = NO_COLUMN;
    return options->ignore_weights || columns[ROLE_WEIGHT] != NO_COLUMN ? GrB_SUCCESS
                                                                        : take_weight(columns, sample);
}
