// These checks choose nothing, and only refuse.
#include "io/edges/edge_file.h"

#define ENDS_ADVICE "Only if each line is one edge, give --source-column and --target-column"

static bool is_bit(TextSpan field) {
    return text_equals(field, text_of("0")) || text_equals(field, text_of("1"));
}

// It is a square of numbers, give or take a line and a column of labels. Three columns are more likely edges,
// unless they have zeros on the diagonal, or nothing but zeros and ones.
static bool is_adjacency_matrix(const TextSample *sample) {
    size_t rows = sample->count - sample->first, width = sample->width, zeros = 0;
    bool is_square = width >= SAMPLE_RECORDS || (rows > 2 && rows + 1 >= width && rows <= width + 1);
    for (size_t k = 0; rows > 2 && k < 3; k++) {
        double cell = 1;
        text_to_real(&cell, field_of(&sample->records[sample->count - 3 + k], k));
        zeros += cell == 0;
    }
    bool is_binary = column_has_only(sample, 1, is_bit) && column_has_only(sample, 2, is_bit);
    return is_square && (width > 3 || zeros == 3 || is_binary) &&
           column_has_only(sample, 1, word_is_weight) && column_has_only(sample, 2, word_is_weight) &&
           find_heading(&sample->header, ROLE_SOURCE) == NO_COLUMN;
}

// Such as "1:", "2 3" or "(1": a number with a piece of some other syntax.
static bool is_piece_of_list(TextSpan id) {
    return !text_is_empty(id) && text_count_among(id, "0123456789,: ()[]{}") == text_length(id) &&
           (id.end[-1] == ':' || text_count_among(id, " ()[]{}") > 0);
}

// It has several numbers, as "2,3" has, or brackets around one.
static bool is_list_of_numbers(TextSpan field) {
    size_t syntax = text_count_among(field, ",; []{}");
    return syntax > 0 && syntax + text_count_among(field, "0123456789") == text_length(field);
}

static bool has_pieces_of_lists(const TextSample *sample) {
    bool has_neighbours = sample->width == 2 && column_has_only(sample, 0, word_is_number) &&
                          column_has(sample, 1, is_list_of_numbers);
    return has_neighbours || (sample->header.width == 0 && (column_has(sample, 0, is_piece_of_list) ||
                                                            column_has(sample, 1, is_piece_of_list)));
}

GrB_Info check_table_shape(const TextSample *sample) {
    const Record *first = &sample->records[sample->first];
    bool may_be_ragged =
        sample->header.width > 0 || sample->width == 2 ||
        (sample->width == 3 && (sample->options->ignore_weights || sample->separator != ' '));
    for (const Record *line = first; line < sample->records + sample->count && !may_be_ragged; line++)
        if (line->width != first->width && first->width > 1)
            return IO_REFUSE(position_of_record(sample, line),
                             "this line has %zu fields, but the first has %zu. An adjacency list is not "
                             "read, METIS needs --input-format metis, an id with a separator needs quotes, "
                             "and a first line of sizes needs --header yes. " ENDS_ADVICE,
                             line->width, first->width);
    if (is_adjacency_matrix(sample))
        return sample_refuse(sample, "this looks like an adjacency matrix, which is not read. " ENDS_ADVICE);
    if (has_pieces_of_lists(sample))
        return sample_refuse(sample,
                             "these look like tuples or an adjacency list, which are not read. " ENDS_ADVICE);
    return GrB_SUCCESS;
}

// A line of words may be a header, except for the "a b" of a toy graph. So may the 0,1 of a data frame, and
// the sizes "N M" or "N N M".
void doubt_first_record(EdgeLayout *layout, const TextSample *sample) {
    const Record *first = sample->records;
    uint64_t sizes[3] = {0};
    for (size_t k = 0; k < 3; k++)
        text_to_natural(&sizes[k], field_of(first, k));
    if (layout->has_numbers && sizes[0] >= 3 && (first->width == 2 || sizes[0] == sizes[1]))
        layout->doubted_count = sizes[first->width == 2 ? 1 : 2];
    bool is_frame = text_equals(field_of(first, 0), text_of("0")) && sizes[1] == 1 &&
                    (first->width == 2 || sizes[2] == 2) && sample->count > 1 &&
                    (sample->separator != ' ' || !layout->has_numbers);
    bool is_toy = text_starts_with_ignoring_case(first->text, "a b\n") &&
                  text_length(field_of(&first[sample->count - 1], 0)) == 1;
    bool has_data =
        layout->has_numbers || layout->has_attributes || is_toy || word_is_weight(field_of(first, 2));
    if (!has_data || is_frame || layout->doubted_count > 0)
        layout->doubted_line = position_of_record(sample, first).line;
}

// Whether an entry from `first` on has a token from `least` to `greatest` at either end.
static bool has_token_within(const EntryList *list, size_t first, uint32_t least, uint32_t greatest) {
    for (size_t b = 0; b < list->batch_count; b++, first = 0)
        for (size_t k = first; k < list->batches[b].count; k++)
            if (list->batches[b].rows[k] - least <= greatest - least ||
                list->batches[b].columns[k] - least <= greatest - least)
                return true;
    return false;
}

static bool first_ids_recur(const EntryList *list, const EntryList *other) {
    uint32_t from = list->batches->rows[0], to = list->batches->columns[0];
    return has_token_within(list, 1, from, from) || has_token_within(list, 1, to, to) ||
           has_token_within(other, 0, from, from) || has_token_within(other, 0, to, to);
}

// A comment in doubt may have its ids, and check_comments refuses that.
GrB_Info check_first_lines(const EdgeFile *edges, const EdgeFile *vertices) {
    const EntryList *list = &edges->list;
    InputPosition position = {edges->name, list->count > 0 ? edges->layout.doubted_line : 0};
    bool doubts_comments = edges->notes.comment_line && edges->options->comments == GN_COMMENTS_AUTO;
    bool has_sizes = edges->layout.doubted_count > 0;
    if (position.line && !has_sizes && !doubts_comments && !first_ids_recur(list, &vertices->list))
        return IO_REFUSE(position,
                         "this may be an edge or a header, as no other has its ids; " HEADER_ADVICE);
    if (has_sizes && edges->layout.doubted_count + 1 == list->count &&
        !has_token_within(list, 1, list->batches->rows[0] + 1, UINT32_MAX))
        return IO_REFUSE(position, "this may be an edge, or the numbers of vertices and edges; " HEADER_ADVICE
                                   ". METIS needs --input-format metis");
    position = (InputPosition){vertices->name, vertices->list.count > 0 ? vertices->layout.doubted_line : 0};
    if (position.line && !first_ids_recur(&vertices->list, list))
        return IO_REFUSE(position,
                         "this line may be a vertex or a header; start the file with the heading 'id'");
    return GrB_SUCCESS;
}

// A mark in front of a number is a comment, and so is a lone mark that no edge has as an id.
GrB_Info check_comments(const EdgeFile *file, const VertexIds *ids) {
    const size_t *columns = file->layout.columns;
    bool starts_with_id = columns[ROLE_SOURCE] == 0 || columns[ROLE_TARGET] == 0;
    bool starts_with_number = starts_with_id && ids->count > 0 && ids_are_numbers(ids);
    uint64_t line = starts_with_number ? 0 : file->notes.comment_line;
    if (!line && (vertex_ids_find(&(GrB_Index){0}, ids, "#") || vertex_ids_find(&(GrB_Index){0}, ids, "%")))
        line = file->notes.lone_mark_line;
    if (line && file->options->comments == GN_COMMENTS_AUTO)
        return IO_REFUSE(
            ((InputPosition){file->name, line}),
            "this line may be a comment, or data that starts like one; give --comments yes to pass "
            "over such lines, or --comments no to read them");
    return GrB_SUCCESS;
}
