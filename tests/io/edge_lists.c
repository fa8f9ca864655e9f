// Lists of edges, CSV, TSV and DIMACS, as programs and people write them.
#include "io/listing.h"

TestSuite(edge_lists, .init = start_in_scratch_folder, .fini = stop_in_scratch_folder);

static void expect_with(const gn_load_options *options, const char *text, const char *listing) {
    expect_listing(scratch_text(text), options, listing);
}

static void expect_read(const char *text, const char *listing) {
    expect_with(NULL, text, listing);
}

Test(edge_lists, separators_and_line_ends) {
    const char *texts[] = {"1 2 0.5\n2 3 4\n",
                           "1\t2\t0.5\n2\t3\t4",
                           "1,2,0.5\r\n2,3,4\r\n",
                           "1;2;0,5\r2;3;4\r",
                           "1|2|.5\n2|3|+4\n",
                           "  1   2 \t 5e-1 \n\n 2\t3 4\n",
                           "1, 2, 0.5\n2, 3, 4\n",
                           "\"1\",\"2\",\"0.5\"\n\"2\",\"3\",\"4\"\n",
                           "1,2,0.5,,\n,,,,\n2,3,4,,\n",
                           "1 2 0,5\n2 3 4\n",
                           "1,2,\"0,5\"\n2,3,4\n",
                           "sep=:\n1:2:0.5\n2:3:4\n",
                           "1\t\t2\t\t0.5\n2\t\t3\t\t4\n",
                           "1 2 0.5 1289241911\n2 3 4\n",
                           "# a \"remark\n1 2 0.5\n% another\n2 3 4\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_read(texts[k], "1>2=0.5 2>3=4");
    expect_read("1 2 {}\n2 3 {}\n", "1>2 2>3");
    expect_with(LOADING(options.separator = ' '), "a,b c,d\n", "a,b>c,d");
}

Test(edge_lists, headers_and_titles) {
    const char *texts[] = {"Source,Target,Weight\n1,2,7\n",
                           "u v w\n1 2 7\n",
                           "weight\tTO\tFROM\n7\t2\t1\n",
                           ",src,dst,km\n0,1,2,7\n",
                           ",a,b,c\n0,1,2,7\n",
                           "Source,Target,Type,Id,Label,Weight\n1,2,Directed,0,,7\n",
                           "Links, March\n\n;;\nFrom node;To node;Cost (EUR)\n1;2;7\n",
                           "Links of the month\nu,v,w\n1,2,7\n",
                           "Links\n1,2,7\n",
                           "source_id,target_id,weight\n1,2,7\nsource_id,target_id,weight\n1,2,8\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_read(texts[k], "1>2=7");
    expect_read("source,target,timestamp\n1,2,1289241911\n", "1>2");
    expect_read("from,to,relation\nann,bob,knows\n", "ann>bob");
    expect_read("who,whom,often\nann,bob,3\n", "ann>bob=3");
    expect_read("source,target\n", "");
    expect_read("source\ttarget\n1\t2\n3 4 Elm St\t2\n", "1>2 3 4 Elm St>2");
}

Test(edge_lists, an_edge_is_never_taken_for_a_header) {
    expect_read("oak 1\n1 2\n", "1>2 oak>1");
    expect_read("source target 5\nsource a 3\n", "source>a=3 source>target=5");
    expect_read("source,target\n\"source\",target\n", "source>target");
    expect_refused("a b n/a\nb c 2\n", 1, "'n/a' is not a number");
    expect_refused("a b\nc d\n1 2\n", 1, "say whether the file has a header");
    expect_refused("a b\nsource target\nc d\n", 1, "say whether the file has a header");
    expect_read("source a\nsource target\n", "source>a source>target");
    expect_read("user1,user2\nuser3,user4\n", "user1>user2 user3>user4");
    expect_read("start end\nend a\n", "end>a start>end");
    expect_read("node1,node2\nann,bob\n", "ann>bob");
    expect_with(LOADING(options.header = GN_HEADER_NO), "a b\n1 2\n", "1>2 a>b");
    expect_with(LOADING(options.header = GN_HEADER_YES), "a b\nc d\n1 2\n", "1>2");
    expect_with(LOADING(options.header = GN_HEADER_YES), "who,whom\nann,bob\n", "ann>bob");
}

Test(edge_lists, the_surest_heading_wins) {
    const char *texts[] = {"start,end,source,target,count,weight\n2001,2005,1,2,10,7\n",
                           "row,from,to,cost\n9,1,2,7\n",
                           "tweet_id,to_user,from_user,weight\n100,2,1,7\n",
                           "Unnamed: 0,u,v,w\n0,1,2,7\n",
                           "creationDate|A|B|w\n2010-03-13|1|2|7\n",
                           ",0,1,2\n0,1,2,7\n",
                           "voter,candidate,votes\n1,2,7\n",
                           "source,target,created_at,km\n1,2,5,7\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_read(texts[k], "1>2=7");
    expect_read("\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n", "a>b");
    expect_read("SOURCE_SUBREDDIT\tTARGET_SUBREDDIT\tPOST_ID\na\tb\t17\n", "a>b");
    expect_read("from,to\na,b\nfrom,to\nb,c\n", "a>b b>c");
    expect_read("id,manager\n1,2\n", "1>2");
    expect_refused("id,u,v\n0,1,2\n", 1, "does not tell which columns");
}

Test(edge_lists, an_unknown_heading_is_the_weight_if_it_alone_has_numbers) {
    expect_read("from,to,miles,remarks\na,b,7,checked\n", "a>b=7");
    expect_read("from,to,road,trip_id,miles\na,b,High St,3,7\n", "a>b=7");
    expect_read("from,to,road,remarks\na,b,High St,checked\n", "a>b");
    const char *text = "from,to,miles,minutes\na,b,7,9\n";
    expect_refused(text, 1, "either 'miles' or 'minutes' could be the weight");
    expect_with(LOADING(options.weight_column = "minutes"), text, "a>b=9");
    expect_with(LOADING(options.ignore_weights = true), text, "a>b");
}

Test(edge_lists, separators_inside_names) {
    expect_read("a b 1,5\nb c 2,5\n", "a>b=1.5 b>c=2.5");
    expect_read("a;b;1,5\n", "a>b=1.5");
    expect_read("Route 66,Route 12\n", "Route 66>Route 12");
    expect_read("x;p=1,y\n", "x;p=1>y");
    expect_read("Smith, J;Doe, A\n", "Smith, J>Doe, A");
}

Test(edge_lists, networkx) {
    expect_read("1 2 {}\n2 3 {'colour': 'red', 'weight': 0.5}\n3 4 {'weight': 4, 'x': 1}\n",
                "1>2=1 2>3=0.5 3>4=4");
    expect_read("1 2 {'colour': 'red'}\n", "1>2");
}

Test(edge_lists, chosen_columns) {
    const char *text = "when,Payer,Payee,sum\n9,ann,bob,2.5\n";
    expect_with(LOADING(options.source_column = "payer", options.target_column = "payee",
                        options.weight_column = "4"),
                text, "ann>bob=2.5");
    expect_with(LOADING(options.source_column = "3", options.target_column = "2"), "9 1 2\n", "2>1");
    expect_with(LOADING(options.source_column = "2", options.target_column = "1"), "1 2 9\n", "2>1=9");
    expect_with(LOADING(options.weight_column = "4"), "1 2 9 5\n", "1>2=5");
    expect_with(LOADING(options.ignore_weights = true), "1 2 red\n2 3\n", "1>2 2>3");
    expect_refusal_with(LOADING(options.source_column = "giver"), scratch_text(text), 1, "no column 'giver'");
    expect_refusal_with(LOADING(options.source_column = "2", options.target_column = "2"),
                        scratch_text("1 2\n"), 0, "twice");
    expect_refusal_with(LOADING(options.weight_column = "3"),
                        scratch_text(COORDINATE "real general\n1 1 0\n"), 0, "for lists of edges");
}

Test(edge_lists, ids_come_back_as_written_and_in_order) {
    expect_read("10 9\n007 7\n-3 18446744073709551615\n", "-3>18446744073709551615 007>7 10>9");
    expect_read("2000000000 5\n5 70\n", "5>70 2000000000>5");
    expect_read("1.0 2.0\n2.0 0704.0010\n", "1.0>2.0 2.0>0704.0010");
    expect_read("US,NA\n", "US>NA");
    expect_read("10 9\n9 x\n", "10>9 9>x");
    expect_read("source,target\n\"a, \"\"b\"\"\",\"two\nlines\"\n\"'=1+2\", r\xC3\xA4v \n",
                "=1+2>r\xC3\xA4v a, \"b\">two\nlines");
    expect_read("New York\tLos Angeles\n", "New York>Los Angeles");
    expect_read("New York,Los Angeles\n", "New York>Los Angeles");
}

Test(edge_lists, konect) {
    expect_read("% sym positive\n% 2 3 3\n1 2 4\n", "1>2=4 2>1=4");
    expect_read("% asym unweighted\n1 2\n", "1>2");
    expect_read("% bip unweighted\n1 1\n", "left:1>right:1 right:1>left:1");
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
    cr_expect_eq(gn_graph_load(&graph, scratch_text("1 2\n"), LOADING(options.vertices = "absent")),
                 GrB_INVALID_VALUE);
    cr_expect(strstr(gn_io_last_error(), "absent: cannot be read"));
}

Test(edge_lists, repeated_edges) {
    const char *listings[] = {[GN_REPEATS_MIN] = "1>2=2",
                              [GN_REPEATS_MAX] = "1>2=9",
                              [GN_REPEATS_SUM] = "1>2=20",
                              [GN_REPEATS_FIRST] = "1>2=5",
                              [GN_REPEATS_LAST] = "1>2=4"};
    for (gn_repeats_rule rule = GN_REPEATS_MIN; rule <= GN_REPEATS_LAST; rule++)
        expect_with(LOADING(options.repeats = rule), "1 2 5\n1 2 9\n1 2 2\n1 2 4\n", listings[rule]);
    const gn_load_options *counting = LOADING(options.repeats = GN_REPEATS_SUM, options.undirected = true);
    expect_with(counting, "1 2\n2 1\n1 2\n3 3\n3 3\n", "1>2=3 2>1=3 3>3=2");
    gn_graph *graph = load_graph(scratch_text("1 2\n2 1\n1 2\n3 3\n3 3\n"), counting);
    cr_expect_eq(gn_graph_get_info(graph)->merged_edges, 3);
    gn_graph_free(&graph);
    expect_refusal_with(counting, scratch_text("1 2 9223372036854775807\n1 2 1\n"), 0, "more than 64 bits");
}

Test(edge_lists, malformed_lines) {
    expect_refused("1 2\n\n# late\n3\n", 4, "target is missing");
    expect_refused("1,2\n,3\n", 2, "source is missing");
    expect_refused("from,to\n1,2\n2,NA\n", 3, "marks a missing value");
    expect_refused("1,2\n#REF!,3\n", 2, "marks a missing value");
    expect_refused("1,1.23457E+18\n", 0, "has rounded the id");
    expect_refused("1,2.0\n2,3.0\n", 0, "'2' and '2.0' are one number");
    expect_refused("1 2 3\n2 3\n", 2, "weight is missing");
    expect_refused("1 2\n2 3 4\n", 2, "3 fields, but the first edge has 2");
    expect_refused("\"from\" \"to\"\n\"1\" 7 8\n", 2, "3 fields, but the header has 2");
    expect_refused("source,target,weight\n1,2,1,5\n", 2, "4 fields");
    expect_refused("source,target\n\"two\nlines\",b\n\"open,c\n", 4, "never closed");
    expect_refused("source,target\n\"a\"b,c\n", 2, "after a closing quote");
    expect_refused("source,target\na,b\n#tag,b\n", 3, "starts like one");
    expect_refused("a b\nr\xE4v b\n", 2, "save the file as UTF-8");
    expect_refused("a \xF4\x90\x80\x80\n", 1, "save the file as UTF-8");
    expect_refused("a \xF8\x88\x80\x80\x80\n", 1, "save the file as UTF-8");
    expect_read("a \xF4\x8F\xBF\xBF\n", "a>\xF4\x8F\xBF\xBF");
    expect_refused("1\t2\t1,234\n", 1, "decimals or thousands");
    expect_refused("1;2;3\n2;3;1.500\n", 2, "point in this weight may mark decimals or thousands");
    expect_refused("a;b;1.500\nb;c;3\n", 1, "point in this weight may mark decimals or thousands");
    expect_read("1;2;3\n2;3;1.500\n3;4;0.250\n", "1>2=3 2>3=1.5 3>4=0.25");
    expect_read("1;2;3.000\n2;3;1.500\n", "1>2=3 2>3=1.5");
    expect_read("1,2,3\n2,3,1.500\n", "1>2=3 2>3=1.5");
    expect_refused("1;2;1.234\n2;3;2,5\n", 2, "one decimal mark");
    expect_refused("1,2,3\n2,3,\"2,250.25\"\n", 2, "without separators of thousands");
    expect_refused("1;2;3\n2;3;-2 250,25\n", 2, "without separators of thousands");
    expect_refused("1;2;3\n2;3;2,5 kg\n", 2, "correct it");
    expect_refused("1,2,\n2,3,4\n", 2, "give all edges a weight or none");
    expect_refused("1 2 1e999\n", 1, "out of range");
}

Test(edge_lists, other_formats_are_not_taken_for_names) {
    expect_refused("<?xml version=\"1.0\"?>\n", 0, "XML");
    expect_refused("*Vertices 2\n1 a\n", 0, "Pajek");
    expect_refusal(scratch_named("bare.mtx", "2 2 1\n1 2 3\n"), 1, "not a Matrix Market file");
    expect_refusal(scratch_named("bare.gr", "a 1 2 3\n"), 1, "'p sp VERTICES ARCS'");
    expect_read("% written by hand\n" COORDINATE "real general\n2 2 1\n1 2 3\n", "1>2=3");
}

Test(edge_lists, dimacs) {
    expect_read("c roads\r\np sp 3 2\r\n\r\na 1 2 9\r\nc\r\nA 2 1 -0.5", "1>2=9 2>1=-0.5 (3)");
    expect_read("p edge 2 1\ne 1 2\n", "1>2 2>1");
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
