// Which columns are the source, the target and the weight: by the options, then by the header's words, then
// from the left.
#include "io/edge_layout.h"
#include "io/weights.h"

typedef struct {
    size_t *columns;
    const TextSample *sample;
    size_t header;
} ColumnChoice;

static bool is_taken(const ColumnChoice *choice, size_t column) {
    return column == choice->columns[ROLE_SOURCE] || column == choice->columns[ROLE_TARGET] ||
           column == choice->columns[ROLE_WEIGHT];
}

static GrB_Info take_by_options(const ColumnChoice *choice, const gn_load_options *options,
                                InputPlace place) {
    const char *given[] = {options->source_column, options->target_column, options->weight_column};
    for (size_t role = 0; role < EDGE_ROLES; role++) {
        size_t column = given[role] ? find_column(given[role], choice->sample, choice->header) : NO_COLUMN;
        if (given[role] && column == NO_COLUMN)
            return IO_REFUSE(place,
                             "there is no column '%s'; give a name from the header, or a number from 1 to %d",
                             text_excerpt_of(text_of(given[role])).string, MAX_COLUMNS);
        if (given[role] && is_taken(choice, column))
            return IO_REFUSE(place, "column %zu is chosen twice", column + 1);
        choice->columns[role] = column;
    }
    return GrB_SUCCESS;
}

static void take_by_words(const ColumnChoice *choice) {
    bool is_known = sample_is_known_header(choice->sample, choice->header);
    for (ColumnRole role = is_known ? ROLE_SOURCE : ROLE_WEIGHT; role <= ROLE_WEIGHT; role++) {
        size_t column = sample_find_role(choice->sample, choice->header, role);
        if (choice->columns[role] == NO_COLUMN && !is_taken(choice, column))
            choice->columns[role] = column;
    }
}

static TextSpan heading_of(const ColumnChoice *choice, size_t column) {
    return sample_field(choice->sample, choice->header, column);
}

// It has numbers, under a heading that is neither a known word nor that of an id.
static bool may_hold_weights(const ColumnChoice *choice, size_t column) {
    TextSpan heading = heading_of(choice, column);
    if (sense_of_heading(heading).role != ROLE_UNKNOWN || text_ends_with_ignoring_case(heading, "id"))
        return false;
    for (size_t k = choice->header + 1; k < choice->sample->count; k++)
        if (word_is_weight(sample_field(choice->sample, k, column)))
            return true;
    return false;
}

// Only one of the columns that are left may look like weights.
static GrB_Info take_weight_among(const ColumnChoice *choice, const size_t *left, size_t count,
                                  InputPlace place) {
    size_t *weight = &choice->columns[ROLE_WEIGHT];
    for (const size_t *column = left; column < left + count; column++) {
        if (!may_hold_weights(choice, *column))
            continue;
        if (*weight != NO_COLUMN)
            return IO_REFUSE(
                place, "either '%s' or '%s' could be the weight; choose its column, or ignore the weights",
                text_excerpt_of(heading_of(choice, *weight)).string,
                text_excerpt_of(heading_of(choice, *column)).string);
        *weight = *column;
    }
    return GrB_SUCCESS;
}

// The rest go from the left, past row numbers and times. Of "id,a,b", any two could be the ends.
static GrB_Info take_below_header(const ColumnChoice *choice, bool wants_weights, InputPlace place) {
    size_t free_columns[MAX_COLUMNS], count = 0, used = 0;
    size_t *columns = choice->columns, width = choice->sample->records[choice->header].width;
    size_t needed = (size_t)(columns[ROLE_SOURCE] == NO_COLUMN) + (columns[ROLE_TARGET] == NO_COLUMN);
    for (size_t column = 0; column < width && column < MAX_COLUMNS; column++) {
        bool is_aside = width != 2 && sense_of_heading(heading_of(choice, column)).role == ROLE_ASIDE;
        if (!is_aside && !is_taken(choice, column))
            free_columns[count++] = column;
    }
    bool starts_with_id = count > 0 && text_equals_ignoring_case(heading_of(choice, free_columns[0]), "id");
    if (count < needed || (needed == 2 && count > 2 && starts_with_id))
        return IO_REFUSE(place,
                         "the header does not tell which columns are the source and the target; choose them");
    for (ColumnRole role = ROLE_SOURCE; role <= ROLE_TARGET; role++)
        if (columns[role] == NO_COLUMN)
            columns[role] = free_columns[used++];
    if (columns[ROLE_WEIGHT] != NO_COLUMN || !wants_weights)
        return GrB_SUCCESS;
    return take_weight_among(choice, free_columns + used, count - used, place);
}

static size_t first_free_column(const ColumnChoice *choice) {
    size_t column = 0;
    while (is_taken(choice, column))
        column++;
    return column;
}

// The third field is a weight where the ends are the first two.
// NetworkX puts attributes there, as in {'weight': 4}.
static void take_without_header(const ColumnChoice *choice, EdgeLayout *layout) {
    const TextSample *sample = choice->sample;
    size_t *columns = choice->columns;
    for (ColumnRole role = ROLE_SOURCE; role <= ROLE_TARGET; role++)
        if (columns[role] == NO_COLUMN)
            columns[role] = first_free_column(choice);
    bool ends_come_first = columns[ROLE_SOURCE] < 2 && columns[ROLE_TARGET] < 2;
    if (columns[ROLE_WEIGHT] != NO_COLUMN || !ends_come_first || sample->count == 0 ||
        sample->records[0].width < 3)
        return;
    layout->has_attributes =
        layout->separator == ' ' && text_starts_with_ignoring_case(sample_field(sample, 0, 2), "{");
    for (size_t k = 0; k < sample->count; k++)
        if (!layout->has_attributes || !text_is_empty(weight_attribute(sample->records[k].text)))
            columns[ROLE_WEIGHT] = 2;
}

GrB_Info choose_columns(EdgeLayout *layout, const TextSample *sample, size_t header,
                        const gn_load_options *options, InputPlace place) {
    ColumnChoice choice = {layout->columns, sample, header};
    IO_TRY(take_by_options(&choice, options, place));
    if (header == NO_HEADER) {
        take_without_header(&choice, layout);
    } else {
        take_by_words(&choice);
        IO_TRY(take_below_header(&choice, !options->ignore_weights, place));
    }
    if (options->ignore_weights) {
        layout->columns[ROLE_WEIGHT] = NO_COLUMN;
        layout->has_attributes = false;
    }
    return GrB_SUCCESS;
}
