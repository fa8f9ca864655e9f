// grapnel convert, and the options for reading a graph.
#include "cli/command.h"

SUITE_IN_A_FOLDER(convert);

Test(convert, ids_go_through_the_serialized_form) {
    scratch_named("a.csv", "Payer;Payee;Sum\nann;bob;2,5\nann;bob;1\n");
    const json_t *output =
        json_of(GRAPNEL("convert", "a.csv", "a.grb", "--json", "--repeats=sum", "--source-column=payee",
                        "--target-column=1", "--weight-column=sum"));
    cr_expect_eq(number_at(output, "merged_edges"), 1);
    cr_expect_eq(number_at(json_object_get(output, "input_table"), "source_column"), 2);
    cr_expect_str_eq(string_at(output, "input_format"), "csv");
    cr_expect_str_eq(string_at(output, "output_format"), "serialized");
    cr_expect_str_eq(table_of(GRAPNEL("convert", "a.grb", "-", "--output-format", "tsv")),
                     "source\ttarget\tweight\nbob\tann\t3.5\n");
}

Test(convert, the_summary_says_what_was_merged_or_left_out) {
    scratch_named("a.txt", "5 7 2\n5 7 1\n");
    const char *summary = table_of(GRAPNEL("convert", "a.txt", "a.mtx", "--repeats=min"));
    cr_expect(strstr(summary, "1 repeated edge, with the least weight") && strstr(summary, "renumbered"),
              "%s", summary);
    scratch_named("a.txt", "5 7 2\n");
    cr_expect_null(
        strstr(table_of(GRAPNEL("convert", "a.txt", "a.mtx", "--output-vertices", "ids")), "renumbered"));
    expect_content("ids", "5\n7\n");
    cr_expect(strstr(table_of(GRAPNEL("convert", "a.txt", "b.csv", "--vertices", scratch_named("v", "9\n"))),
                     "left out"));
    cr_expect_null(strstr(table_of(GRAPNEL("convert", "a.txt", "b.csv")), "left out"));
}

Test(convert, what_the_format_cannot_hold_goes_beside_it) {
    const json_t *output = json_of(GRAPNEL_READING("from,to\nann,bob\n", "convert", "-", "a.mtx", "--json"));
    cr_expect_str_eq(string_at(output, "output_vertices"), "a.mtx.vertices");
    expect_content("a.mtx.vertices", "vertex\nann\nbob\n");
    const char *text = COORDINATE "pattern general\n3 3 1\n1 2\n";
    table_of(GRAPNEL_READING(text, "convert", "-", "b.csv"));
    expect_content("b.csv.vertices", "1\n2\n3\n");
    expect_failure(GRAPNEL_READING(text, "convert", "-", "-", "--output-format=csv"), 1, "--drop-vertices");
    table_of(GRAPNEL_READING(text, "convert", "-", "c.csv", "--drop-vertices"));
    table_of(GRAPNEL_READING(text, "convert", "-", "d.mtx"));
    cr_expect_eq(scratch_folder_count(), 6);
}

Test(convert, a_matrix_of_any_shape) {
    const char *text = "%%MatrixMarket matrix coordinate integer general\n2 3 1\n1 3 4\n";
    cr_expect_str_eq(table_of(GRAPNEL_READING(text, "convert", "-", "-")), text);
    cr_expect_eq(number_at(json_of(GRAPNEL_READING(text, "info", "-", "--json")), "columns"), 3);
    expect_failure(GRAPNEL_READING(text, "bfs", "-"), 1, "<stdin>:2: a graph's matrix must be square");
}

Test(convert, refusals) {
    scratch_named("a.txt", "1 2\n");
    expect_failure(GRAPNEL("convert", "a.txt", "a.gml"), 2, "--output-format");
    expect_failure(GRAPNEL("convert", "a.txt", "b", "--output-format=dimacs"), 2, "tsv or serialized, not");
    expect_failure(GRAPNEL("convert", "a.txt", "./a.txt"), 1, "would replace the graph");
    expect_failure(GRAPNEL("convert", "a.txt", "absent/a.mtx"), 1, "absent/a.mtx: cannot write");
    expect_failure(GRAPNEL("convert", "a.txt", "b.csv", "--output-vertices", "./b.csv"), 1,
                   "file of their own");
    expect_failure(GRAPNEL("bfs", "a.txt", "--output", "b.csv.gz"), 2, "plain CSV");
    expect_failure(GRAPNEL("bfs", "a.txt", "--output", "b.mtx"), 2, "plain CSV");
    expect_failure(GRAPNEL("bfs", "a.txt", "--output", "b.PNG"), 2, "plain CSV");
    expect_failure(GRAPNEL("bfs", "a.txt", "--output", "b.json"), 2, ".jsonl");
    expect_failure(GRAPNEL("spy", "a.txt", "--output", "b.svg"), 2, "PNG");
    expect_failure(GRAPNEL("spy", "a.txt", "b.mtx"), 2, "PNG");
    expect_failure(GRAPNEL("convert", "a.txt", "b.mtx", "--output", "c.mtx"), 2, "'b.mtx', since --output");
    expect_failure(GRAPNEL("spy", "--output=c.png", "a.txt", "b.png"), 2, "'b.png', since --output");
    expect_failure(GRAPNEL("info", "a.txt", "--separator", "ab"), 2, "one character");
    expect_failure(GRAPNEL("info", "a.txt", "--input-format", "mtx"), 1, "a.txt:1: not a Matrix Market file");
}
