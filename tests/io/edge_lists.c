// Lists of edges, CSV, TSV and DIMACS, as programs and people write them.
#include "io/listing.h"

TestSuite(edge_lists, .init = start_in_scratch_folder, .fini = stop_in_scratch_folder);

Test(edge_lists, separators_and_line_ends) {
    const char *texts[] = {"1 2 0.5\n2 3 4\n",
                           "1\t2\t0.5\n2\t3\t4",
                           "1,2,0.5\r\n2,3,4\r\n",
                           "1;2;0,5\r2;3;4\r",
                           "1|2|.5\n2|3|+4\n",
                           "  1   2   5e-1 \n\n 2 3 4\n",
                           "1, 2, 0.5\n2, 3, 4\n",
                           "\"1\",\"2\",\"0.5\"\n\"2\",\"3\",\"4\"\n",
                           "1,2,0.5,,\n,,,,\n2,3,4,,\n",
                           "1 2 0,5\n2 3 4\n",
                           "1,2,\"0,5\"\n2,3,4\n",
                           "sep=;\n1;2;0,5\n2;3;4\n",
                           "1\t\t2\t\t0.5\n2\t\t3\t\t4\n",
                           "1 2 0.5 1289241911\n2 3 4 1289241912\n",
                           "# a \"remark\n1 2 0.5\n% another\n2 3 4\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_graph(texts[k], "1>2=0.5 2>3=4");
    expect_graph("1 2 {}\n2 3 {}\n", "1>2 2>3");
    expect_with(LOADING(options.separator = ' ', options.header = GN_HEADER_NO), "a,b c,d\n", "a,b>c,d");
}

Test(edge_lists, networkx) {
    expect_graph("1 2 {}\n2 3 {'colour': 'red', 'weight': 0.5}\n3 4 {'weight': 4, 'x': 1}\n",
                 "1>2=1 2>3=0.5 3>4=4");
    expect_graph("1 2 {'colour': 'red'}\n", "1>2");
    expect_graph("a b {'weight': np.float64(2.5)}\nb c {'weight': np.int64(3), 'x': 1}\n", "a>b=2.5 b>c=3");
    expect_graph("a b {\"weight\": 2}\n", "a>b=2");
    expect_graph("1 2 # the first\n2 3\n", "1>2 2>3");
    expect_refused("a b {}\nNew York b {}\n", 2, "do not follow two ids");
}

Test(edge_lists, ids_come_back_as_written_and_in_order) {
    expect_graph("10 9\n007 7\n-3 18446744073709551615\n", "-3>18446744073709551615 007>7 10>9");
    expect_graph("2000000000 5\n5 70\n", "5>70 2000000000>5");
    expect_graph("1.0 2.0\n2.0 0704.0010\n", "1.0>2.0 2.0>0704.0010");
    expect_graph("US,NA\nNA,US\n", "NA>US US>NA");
    expect_graph("10 9\n9 x\n", "10>9 9>x");
    expect_graph("source,target\n\"a, \"\"b\"\"\",\"two\nlines\"\n\"'=1+2\", r\xC3\xA4v \n",
                 "=1+2>r\xC3\xA4v a, \"b\">two\nlines");
    expect_graph("from\tto\nNew York\tLos Angeles\n", "New York>Los Angeles");
    expect_graph("New York,Los Angeles,4\n", "New York>Los Angeles=4");
}

Test(edge_lists, a_whole_weight_is_never_rounded_unnoticed) {
    const char *text = "1 2 0.5\n2 3 9007199254740993\n";
    expect_refused(text, 2, "--round-weights");
    expect_with(LOADING(options.round_weights = true), text, "1>2=0.5 2>3=9007199254740992");
    expect_refused("1 2 -1\n2 3 18446744073709551615\n", 2, "would be rounded");
    expect_refused("1 2 100000000000000000001\n", 1, "would be rounded");
    expect_refused("p sp 2 2\na 1 2 -9007199254740993\na 2 1 0.5\n", 2, "would be rounded");
    expect_graph("1 2 100000000000000000000\n2 3 9007199254740994\n", "1>2=1e+20 2>3=9007199254740994");
}

Test(edge_lists, gephi_says_which_edges_are_undirected) {
    gn_graph *graph = load_graph(scratch_text("Source,Target,Type\n1,2,Undirected\n2,2,undirected\n"), NULL);
    cr_expect(gn_graph_get_info(graph)->is_undirected && gn_graph_get_info(graph)->merged_edges == 0);
    gn_graph_free(&graph);
    const gn_load_options *summing = LOADING(options.repeats = GN_REPEATS_SUM);
    expect_with(summing, "Source,Target,Type,Weight\na,b,Undirected,3\nb,b,Undirected,4\n",
                "a>b=3 b>a=3 b>b=4");
    expect_refused("Source,Target,Type\na,b,Undirected\nb,c,Undir.\n", 3, "neither");
    expect_graph("Source,Target,Type\na,b,friend\n", "a>b");
    const char *mixed = "Source,Target,Type,Weight\na,b,Undirected,3\nb,c,Directed,4\nc,d,,0.5\n";
    expect_with(summing, mixed, "a>b=3 b>a=3 b>c=4 c>d=0.5");
    expect_with(LOADING(options.repeats = GN_REPEATS_SUM, options.undirected = true), mixed,
                "a>b=3 b>a=3 b>c=4 c>b=4 c>d=0.5 d>c=0.5");
}

Test(edge_lists, konect) {
    expect_graph("% sym positive\n% 2 3 3\n1 2 4\n", "1>2=4 2>1=4");
    expect_graph("% asym unweighted\n1 2\n", "1>2");
    expect_graph("% asym positive\n1 2 4 17\n2 3 5\n", "1>2=4 2>3=5");
    expect_graph("% bip unweighted\n1 1\n", "left:1>right:1 right:1>left:1");
}

Test(edge_lists, a_file_of_vertices) {
    const char *texts[] = {"1\n2\n5\n",        "id,label\n5,e\n1,a\n",  "Knoten\r\n5\r\n", "5 0.25\n",
                           "name,id\nZed,5\n", "\"\",\"x\"\n\"3\",5\n", ",0\n0,5\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_with(LOADING(options.vertices = scratch_named("v", texts[k])), "1 2\n", "1>2 (5)");
    expect_with(LOADING(options.vertices = scratch_named("v", "old ford\na\n")), "a,b\n", "a>b (old ford)");
    expect_with(LOADING(options.vertices = scratch_named("v", "a\nNew York\n")), "a b\n", "a>b (New York)");
    expect_with(LOADING(options.vertices = scratch_named("v", "id,label\nc,C\n")), "a b\n", "a>b (c)");
    expect_with(LOADING(options.vertices = scratch_named("v", "1\n")), "", " (1)");
    expect_with(LOADING(options.vertices = scratch_named("v", "")), "1 2\n", "1>2");
    gn_graph *graph = NULL;
    const char *doubtful[][2] = {{"person\nann\n", "v:1: this line may be a vertex or a header"},
                                 {"id\n#cy\n", "v:2: this line may be a comment"}};
    for (size_t k = 0; k < sizeof doubtful / sizeof *doubtful; k++) {
        const gn_load_options *listed = LOADING(options.vertices = scratch_named("v", doubtful[k][0]));
        cr_expect_eq(gn_graph_load(&graph, scratch_text("from,to\nann,bob\n"), listed), GrB_INVALID_VALUE);
        cr_expect(strstr(gn_io_last_error(), doubtful[k][1]), "%s", gn_io_last_error());
    }
    cr_expect_eq(gn_graph_load(&graph, scratch_text("1 2\n"), LOADING(options.vertices = "absent")),
                 GrB_INVALID_VALUE);
    cr_expect(strstr(gn_io_last_error(), "absent: cannot be read"));
}

Test(edge_lists, malformed_lines) {
    expect_refused("1 2\n\n# late\n3\n", 4, "target is missing");
    expect_refused("id,from,to\n7,1,2\nTotal,1,2\n", 3, "row of totals");
    expect_refused("1,2\n,3\n", 2, "source is missing");
    expect_refused("from,to\n1,2\n2,NA\n", 3, "marks a missing value");
    expect_refused("1,2\n#REF!,3\n", 2, "marks a missing value");
    expect_refused("1,1.23457E+18\n", 0, "has rounded the id");
    expect_refused("1,2.0\n2,3.0\n", 0, "'2' and '2.0' are one number");
    expect_refused("1,2,3\n2,3\n", 2, "weight is missing");
    expect_refused("1 2 3\n2 3\n", 2, "2 fields, but the first has 3");
    expect_refused("1 2\n2 3 4\n", 2, "3 fields, but the first has 2");
    expect_refused("source,target,weight\n1,2,1\n1,2,1,5\n", 3, "4 fields, but the header has 3");
    expect_refused("source,target\n\"two\nlines\",b\n\"open,c\n", 4, "never closed");
    expect_refused("source,target\n\"a\"b,c\n", 2, "after a closing quote");
    expect_refused("source,target\na,b\n#tag,b\n", 3, "starts like one");
    expect_refused("a b\nr\xE4v b\n", 2, "save the file as UTF-8");
    expect_refused("a \xF4\x90\x80\x80\n", 1, "save the file as UTF-8");
    expect_refused("a \xF8\x88\x80\x80\x80\n", 1, "save the file as UTF-8");
    expect_graph("from to\na \xF4\x8F\xBF\xBF\n", "a>\xF4\x8F\xBF\xBF");
    expect_refused("1\t2\t1,234\n", 1, "decimals or thousands");
    expect_refused("1;2;3\n2;3;1.500\n", 2, "point in this weight may mark decimals or thousands");
    expect_refused("a;b;1.500\nb;c;3\n", 1, "point in this weight may mark decimals or thousands");
    expect_graph("1;2;3\n2;3;1.500\n3;4;0.250\n", "1>2=3 2>3=1.5 3>4=0.25");
    expect_graph("1;2;3.000\n2;3;1.500\n", "1>2=3 2>3=1.5");
    expect_graph("1,2,3\n2,3,1.500\n", "1>2=3 2>3=1.5");
    expect_refused("1;2;1.234\n2;3;2,5\n", 2, "one decimal mark");
    expect_refused("1,2,3\n2,3,\"2,250.25\"\n", 2, "without separators of thousands");
    expect_refused("1;2;3\n2;3;-2 250,25\n", 2, "without separators of thousands");
    expect_refused("1;2;3\n2;3;2,5 kg\n", 2, "correct it");
    expect_refused("1,2,\n2,3,4\n", 1, "weight is missing");
    expect_refused("1 2 1e999\n", 1, "out of range");
}

Test(edge_lists, other_formats_are_not_taken_for_names) {
    expect_refused("<?xml version=\"1.0\"?>\n", 0, "XML");
    expect_refused("*Vertices 2\n1 a\n", 0, "Pajek");
    expect_refusal(scratch_named("bare.mtx", "2 2 1\n1 2 3\n"), 1, "not a Matrix Market file");
    expect_refusal(scratch_named("bare.gr", "a 1 2 3\n"), 1, "'p sp VERTICES ARCS'");
    expect_graph("% written by hand\n" COORDINATE "real general\n2 2 1\n1 2 3\n", "1>2=3");
}

Test(edge_lists, dimacs) {
    expect_graph("c roads\r\np sp 3 2\r\n\r\na 1 2 9\r\nc\r\nA 2 1 -0.5", "1>2=9 2>1=-0.5 (3)");
    expect_graph("p edge 2 1\ne 1 2\n", "1>2 2>1");
    expect_refused("p sp 3 2\na 1 2 9\n", 2, "ends after 1 of 2");
    expect_refused("p sp 3 1\na 1 4 9\n", 2, "beyond the 3");
    expect_refused("p sp 3 1\nv 1 2 9\n", 2, "starts with 'v'");
    expect_refused("p sp 3 1\na 1 2 9,5\n", 2, "comma");
    expect_refused("p max 3 1\n", 1, "'p sp VERTICES ARCS'");
    expect_refused("p sp 2000000000 1\n", 1, "too many for 1 entries");
}

// Several chunks, with quoted line ends, whose last weight changes the type of all.
Test(edge_lists, a_long_file_of_names) {
    enum { EDGES = 120000 };
    static char text[EDGES * 48];
    char *end = stpcpy(text, "from,to,weight\n");
    for (int k = 0; k < EDGES; k++)
        end += sprintf(end, "\"vertex\n%06d\",\"vertex\n%06d\",%d%s\n", k, (k + 1) % EDGES, k,
                       k + 1 < EDGES ? "" : ".0");
    GrB_Matrix A = load_matrix(scratch_text(text), NULL);
    loaded_entries entries = entries_of(A);
    GrB_Index right = 0;
    for (GrB_Index k = 0; k < entries.count; k++)
        right +=
            entries.rows[k] == k && entries.columns[k] == (k + 1) % EDGES && entries.values[k] == (double)k;
    cr_expect(entries.count == EDGES && right == EDGES);
    entries_free(&entries);
    OK(GrB_Matrix_free(&A));
    end[-2] = 'x';
    expect_refused(text, 3 * EDGES - 1, "not a number");
}
