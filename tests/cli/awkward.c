// Files as people really save them: `grapnel info` gives what expected.tsv says.
#include "cli/command.h"

#include <math.h>

#define FOLDER GRAPNEL_TESTS_DIR "/io/awkward"

static void expect_sizes(command_result result, const json_t *row) {
    const json_t *output = json_of(result);
    expect_as_in_row(output, "vertices", row, "vertices");
    expect_as_in_row(output, "entries", row, "stored_entries");
    const char *sum = string_at(row, "value_sum");
    if (!isfinite(strtod(sum, NULL))) {
        cr_expect_str_eq(string_at(output, "weight_sum"), sum);
        return;
    }
    expect_as_in_row(output, "weight_sum", row, "value_sum");
    // The digits too, of which a double may hold too few.
    const char *printed = strstr(result.out, "\"weight_sum\": ") + strlen("\"weight_sum\": ");
    cr_expect_eq(strncmp(printed, sum, strlen(sum)), 0, "%s", result.out);
}

static void expect_row(const json_t *row) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", FOLDER, string_at(row, "file"));
    command_result result = GRAPNEL("info", path, "--device", "cpu", "--json");
    if (strcmp(string_at(row, "outcome"), "ok") == 0) {
        expect_sizes(result, row);
        return;
    }
    char place[sizeof path + 32];
    snprintf(place, sizeof place, "%s:%s: ", path, string_at(row, "line"));
    expect_failure(result, 1, place);
}

Test(awkward, every_file_gives_what_is_expected) {
    char heading[256];
    FILE *table = fopen(FOLDER "/expected.tsv", "r");
    cr_assert(table && fgets(heading, sizeof heading, table));
    int files = 0;
    for (json_t *row = table_next_row(table, heading); row; row = table_next_row(table, heading), files++) {
        expect_row(row);
        json_decref(row);
    }
    fclose(table);
    cr_expect_gt(files, 0);
}
