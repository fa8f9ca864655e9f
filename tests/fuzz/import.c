// GrB_Matrix_import takes exactly the arrays that the standard allows, and the matrix holds what they say.
// The input is three lines of numbers:
//     FORMAT ROWS COLUMNS NUMBER_OF_VALUES SIZE_OF_A_VALUE    (a size of 0 is for GrB_UINT8)
//     the offsets, or the rows
//     the indices
#include "fuzz/contents.h"

enum { LONGEST_LIST = 256, LARGEST_VALUE = 40 };

typedef struct {
    GrB_Index *at, count;
} Numbers;

typedef struct {
    GrB_Format format;
    GrB_Index rows, columns, value_count, value_size;
    Numbers starts, indices;
    uint8_t *values;
} Request;

static Numbers take_numbers(char **text) {
    GrB_Index numbers[LONGEST_LIST], count = 0;
    char *line = strsep(text, "\n");
    for (char *word; count < LONGEST_LIST && (word = strsep(&line, " "));)
        if (*word)
            numbers[count++] = strtoull(word, NULL, 0);
    return (Numbers){
        fuzz_copy((FuzzInput){(uint8_t *)numbers, count * sizeof *numbers}, count * sizeof *numbers), count};
}

static bool offsets_are_allowed(const Request *request, GrB_Index lines) {
    const GrB_Index *offsets = request->starts.at;
    if (request->starts.count <= lines || offsets[0] != 0)
        return false;
    for (GrB_Index line = 0; line < lines; line++)
        if (offsets[line] > offsets[line + 1])
            return false;
    return offsets[lines] <= request->indices.count && offsets[lines] <= request->value_count;
}

// Lists the cell of each value, or gives false for arrays that must be refused.
static bool list_cells(ListedEntry *cells, GrB_Index *count, const Request *request) {
    bool is_coo = request->format == GrB_COO_FORMAT, by_column = request->format == GrB_CSC_FORMAT;
    GrB_Index lines = by_column ? request->columns : request->rows;
    if ((unsigned)request->format > GrB_COO_FORMAT || request->rows > GrB_INDEX_MAX + 1 ||
        request->columns > GrB_INDEX_MAX + 1)
        return false;
    if (is_coo
            ? request->starts.count != request->value_count || request->indices.count != request->value_count
            : !offsets_are_allowed(request, lines))
        return false;
    *count = is_coo ? request->value_count : request->starts.at[lines];
    for (GrB_Index k = 0, line = 0; k < *count; k++) {
        while (!is_coo && request->starts.at[line + 1] <= k)
            line++;
        GrB_Index first = is_coo ? request->starts.at[k] : line, second = request->indices.at[k];
        cells[k] = (ListedEntry){.row = by_column ? second : first, .column = by_column ? first : second};
        if (cells[k].row >= request->rows || cells[k].column >= request->columns)
            return false;
        for (GrB_Index earlier = is_coo ? k : request->starts.at[line]; earlier < k; earlier++)
            if (request->indices.at[earlier] == second)
                return false;
    }
    return true;
}

// Of repeats in COO the last stays.
static void require_cells(GrB_Matrix A, const ListedEntry *cells, GrB_Index count, const Request *request) {
    MatrixContents contents = matrix_contents(A);
    bool is_seen[LONGEST_LIST] = {0};
    GrB_Index seen = 0;
    REQUIRE(contents.rows == request->rows && contents.columns == request->columns &&
            contents.count <= count);
    for (GrB_Index k = count; k-- > 0;) {
        const ListedEntry *entry = listed_entry_at(&contents, cells[k].row, cells[k].column);
        REQUIRE(entry);
        if (is_seen[entry - contents.entries])
            continue;
        REQUIRE(entry->bits == hash_of_value(request->values + k * request->value_size, request->value_size));
        is_seen[entry - contents.entries] = true;
        seen++;
    }
    REQUIRE(seen == contents.count);
    free(contents.entries);
}

static bool import_request(const Request *r, GrB_Type own_type) {
    GrB_Matrix A = NULL;
    GrB_Info status = own_type ? GrB_Matrix_import_UDT(&A, own_type, r->rows, r->columns, r->starts.at,
                                                       r->indices.at, r->values, r->starts.count,
                                                       r->indices.count, r->value_count, r->format)
                               : GrB_Matrix_import_UINT8(&A, GrB_UINT8, r->rows, r->columns, r->starts.at,
                                                         r->indices.at, r->values, r->starts.count,
                                                         r->indices.count, r->value_count, r->format);
    ListedEntry cells[LONGEST_LIST];
    GrB_Index count = 0;
    if (!list_cells(cells, &count, r)) {
        REQUIRE(!A && (status == GrB_INVALID_VALUE || status == GrB_INVALID_OBJECT ||
                       status == GrB_INDEX_OUT_OF_BOUNDS));
        REQUIRE(strlen(gn_last_error()) > strlen("GrB_Matrix_import_UINT8: "));
        return false;
    }
    MUST(status);
    require_cells(A, cells, count, r);
    MUST(GrB_Matrix_free(&A));
    return true;
}

bool fuzz_import(FuzzInput input) {
    char *text = fuzz_copy(input, input.size + 1), *rest = text;
    Numbers first_line = take_numbers(&rest);
    GrB_Index words[5] = {0};
    memcpy(words, first_line.at, (first_line.count < 5 ? first_line.count : 5) * sizeof *words);
    GrB_Type own_type = NULL;
    GrB_Index size = words[4] % LARGEST_VALUE;
    if (size > 0)
        MUST(GrB_Type_new(&own_type, size));
    Request request = {.format = (GrB_Format)(words[0] % 4),
                       .rows = words[1],
                       .columns = words[2],
                       .value_count = words[3] % (LONGEST_LIST + 1),
                       .value_size = size + !size};
    request.starts = take_numbers(&rest);
    request.indices = take_numbers(&rest);
    request.values = fuzz_copy((FuzzInput){0}, request.value_count * request.value_size);
    for (size_t k = 0; k < request.value_count * request.value_size; k++)
        request.values[k] = (uint8_t)(k % 251);
    bool is_taken = import_request(&request, own_type);
    MUST(GrB_Type_free(&own_type));
    free(request.values);
    free(request.indices.at);
    free(request.starts.at);
    free(first_line.at);
    free(text);
    return is_taken;
}
