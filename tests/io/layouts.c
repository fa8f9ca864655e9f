// Which separator, header and columns a list of edges is found to have, and where that is refused as unclear.
#include "io/listing.h"

#define ENDS(source, target) options.source_column = source, options.target_column = target

TestSuite(layouts, .init = start_in_scratch_folder, .fini = stop_in_scratch_folder);

Test(layouts, headers_and_titles) {
    const char *texts[] = {
        "Source,Target,Weight\n1,2,7\n",
        "u v w\n1 2 7\n",
        "weight\tTO\tFROM\n7\t2\t1\n",
        ",src,dst,km\n0,1,2,7\n",
        "Source,Target,Type,Id,Label,Weight\n1,2,Directed,0,,7\n",
        "Links, March\n\n;;\nFrom node;To node;Cost (EUR)\n1;2;7\n",
        "Links of the month\nu,v,w\n1,2,7\n",
        "Links\n1,2,7\n",
    };
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_graph(texts[k], "1>2=7");
    expect_graph("source_id,target_id,w\n1,2,7\nsource_id,target_id,w\n1,3,8\n", "1>2=7 1>3=8");
    expect_graph("source,target,timestamp\n1,2,1289241911\n", "1>2");
    expect_graph("from,to,relation\nann,bob,knows\n", "ann>bob");
    expect_refused("who,whom,often\nann,bob,3\n", 1, "--source-column");
    expect_with(LOADING(ENDS("who", "whom")), "who,whom,often\nann,bob,3\n", "ann>bob=3");
    expect_graph("sep=;\nfrom;to\n1;2\n", "1>2");
    expect_graph("source,target\n", "");
    expect_graph("source\ttarget\n1\t2\n3 4 Elm St\t2\n", "1>2 3 4 Elm St>2");
}

Test(layouts, an_edge_is_never_taken_for_a_header) {
    expect_graph("oak 1\n1 oak\nash 1\n", "1>oak ash>1 oak>1");
    expect_refused("Report 2020\n1 2\n", 1, "--header no for an edge");
    expect_graph("source target 5\nsource a 3\n", "source>a=3 source>target=5");
    expect_graph("source,target\n\"source\",target\n", "source>target");
    expect_refused("a b n/a\nb c 2\n", 1, "'n/a' is not a number");
    expect_refused("a b\nc d\n1 2\n", 1, "--header no for an edge");
    expect_refused("a b\nsource target\nc d\n", 1, "--header no for an edge");
    expect_graph("source a\nsource target\n", "source>a source>target");
    expect_graph("user1,user2\nuser2,user4\n", "user1>user2 user2>user4");
    expect_refused("node1,node2\nnode3,node4\n", 1, "--header no for an edge");
    expect_graph("start end\nend a\n", "end>a start>end");
    expect_refused("src_1,dst_1\nsrc_2,dst_2\n", 1, "--header no for an edge");
    expect_refused("Day 3\n1 2\n2 3\n", 1, "--header no for an edge");
    expect_with(LOADING(options.header = GN_HEADER_NO), "a b\n1 2\n", "1>2 a>b");
    expect_with(LOADING(options.header = GN_HEADER_YES), "a b\nc d\n1 2\n", "1>2");
    expect_with(LOADING(options.header = GN_HEADER_YES), "who,whom\nann,bob\n", "ann>bob");
}

Test(layouts, the_surest_heading_wins) {
    const char *texts[] = {"start,end,source,target,count,weight\n2001,2005,1,2,10,7\n",
                           "row,from,to,cost\n9,1,2,7\n",
                           "tweet_id,to_user,from_user,weight\n100,2,1,7\n",
                           "Unnamed: 0,u,v,w\n0,1,2,7\n",
                           "creationDate|A|B|w\n2010-03-13|1|2|7\n",
                           "voter,candidate,count\n1,2,7\n",
                           "source,target,created_at,km\n1,2,5,7\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_graph(texts[k], "1>2=7");
    expect_graph("\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n", "a>b");
    expect_graph("SOURCE_SUBREDDIT\tTARGET_SUBREDDIT\tPOST_ID\na\tb\t17\n", "a>b");
    expect_graph("from,to\na,b\nfrom,to\nb,c\n", "a>b b>c");
    expect_refused(",0,1,2\n0,1,2,7\n", 1, "--header yes");
    expect_with(LOADING(options.header = GN_HEADER_YES, ENDS("2", "3")), ",0,1,2\n0,1,2,7\n", "1>2=7");
    expect_graph("id,manager\n1,2\n", "1>2");
    expect_refused("id,u,v\n0,1,2\n", 1, "not clear which columns");
}

Test(layouts, an_unknown_heading_is_the_weight_if_it_alone_has_numbers) {
    expect_graph("from,to,miles,remarks\na,b,7,checked\n", "a>b=7");
    expect_refused("ticket,from,to\n4,a,b\n9,b,c\n", 1, "--weight-column, or give --ignore-weights");
    expect_with(LOADING(options.weight_column = "km"), "km,from,to\n9,a,b\n4,b,c\n", "a>b=9 b>c=4");
    expect_graph("from,to,road,trip_id,miles\na,b,High St,3,7\n", "a>b=7");
    expect_graph("from,to,road,remarks\na,b,High St,checked\n", "a>b");
    const char *text = "from,to,miles,minutes\na,b,7,9\n";
    expect_refused(text, 1, "--ignore-weights. The columns are 1 'from', 2 'to', 3 'miles', 4 'minutes'");
    expect_with(LOADING(options.weight_column = "minutes"), text, "a>b=9");
    expect_with(LOADING(options.ignore_weights = true), text, "a>b");
}

Test(layouts, separators_inside_names) {
    expect_graph("a b 1,5\nb c 2,5\n", "a>b=1.5 b>c=2.5");
    expect_graph("a;b;1,5\n", "a>b=1.5");
    expect_graph("Smith, J;Doe, A\nDoe, A;Roe, B\n", "Doe, A>Roe, B Smith, J>Doe, A");
    expect_graph("from to\ngi|1 P1\n", "gi|1>P1");
    expect_with(LOADING(options.ignore_weights = true), "1,2,2020-01-01 12:00\n", "1>2");
    const char *routes = "Route 66,Route 12\nRoute 12,Route 5\n",
               *listing = "Route 12>Route 5 Route 66>Route 12";
    expect_refused(routes, 1, "--separator ',' or --separator ' '");
    expect_with(LOADING(options.separator = ','), routes, listing);
    expect_listing(scratch_named("routes.csv", routes), NULL, listing);
    expect_refused("gi|1 P1\ngi|2 P1\n", 1, "--separator '|' or --separator ' '");
    expect_refused("x;p=1,y\n", 1, "--separator ';' or --separator ','");
}

Test(layouts, chosen_columns) {
    const char *text = "when,Payer,Payee,sum\n9,ann,bob,2.5\n";
    expect_with(LOADING(options.source_column = "payer", options.target_column = "payee",
                        options.weight_column = "4"),
                text, "ann>bob=2.5");
    expect_with(
        LOADING(options.source_column = "3", options.target_column = "2", options.ignore_weights = true),
        "9 1 2\n", "2>1");
    expect_with(LOADING(options.source_column = "2", options.target_column = "1"), "1 2 9\n", "2>1=9");
    expect_with(LOADING(ENDS("1", "2"), options.weight_column = "4"), "1 2 9 5\n", "1>2=5");
    expect_with(LOADING(options.ignore_weights = true), "1 2 red\n2 3\n", "1>2 2>3");
    expect_refusal_with(LOADING(options.source_column = "giver"), scratch_text(text), 1, "no column 'giver'");
    expect_refusal_with(LOADING(options.source_column = "2", options.target_column = "2"),
                        scratch_text("1 2\n"), 1, "twice");
    expect_refusal_with(LOADING(options.weight_column = "3"),
                        scratch_text(COORDINATE "real general\n1 1 0\n"), 0, "for lists of edges");
}

Test(layouts, an_empty_cell_shifts_nothing) {
    expect_graph("label\tfrom\tto\tweight\n\t1\t2\t5\n\t2\t3\t7\nx\t3\t1\t2\n", "1>2=5 2>3=7 3>1=2");
    expect_refused("1\t2\t5\n2\t\t7\n3\t\t7\n", 2, "target is missing");
    expect_refused("label from to weight\nx 1 2 5\n2 3 7\n", 3, "3 fields, but the header has 4");
    expect_graph(",1,2\n,2,3\n", "1>2 2>3");
}

Test(layouts, a_header_behind_a_comment_mark) {
    const char *texts[] = {"#id\tsource\ttarget\n9\t1\t2\n",
                           "# a list\n# id source target\n# ----\n9\t1\t2\n",
                           "#,from,to\n9,1,2\n",
                           "% to from\n2 1\n",
                           "# from to time\n1 2 77\n",
                           "# edges of March 2020\n1 2\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_graph(texts[k], "1>2");
    expect_graph("#from,to\nann,bob\n#from,to\ncy,dee\n", "ann>bob cy>dee");
    expect_graph("Links\n\n#id,from,to\n9,1,2\n", "1>2");
    expect_graph("Links\n#to,from\nann,bob\n", "bob>ann");
    const char *remarks[] = {"# my small graph\n1 2 7\n", "#generated at noon\n1 2 7\n",
                             "# from to km\n1 2 7\n"};
    for (size_t k = 0; k < sizeof remarks / sizeof *remarks; k++)
        expect_graph(remarks[k], "1>2=7");
    const char *prose = "# format: source target\n1 2 7\n";
    expect_refused(prose, 1, "this comment may be a header");
    expect_refused("# from -> to\n1 2 7\n", 1, "this comment may be a header");
    expect_with(LOADING(options.header = GN_HEADER_NO), prose, "1>2=7");
    expect_with(LOADING(options.header = GN_HEADER_YES, options.ignore_weights = true), prose, "2>7");
    expect_refused("#txn\tpayer\tpayee\n9\t1\t2\n", 1, "--source-column");
    expect_with(LOADING(ENDS("payer", "payee")), "# txn_id payer payee\n9 1 2\n", "1>2");
}

Test(layouts, no_edge_vanishes_as_a_comment) {
    const char *tags = "# tags\n#art,#food\nann,#art\n";
    expect_refused(tags, 2, "--comments no");
    expect_with(LOADING(options.comments = GN_COMMENTS_NO), tags, "#art>#food ann>#art");
    expect_with(LOADING(options.comments = GN_COMMENTS_YES, options.header = GN_HEADER_NO), tags, "ann>#art");
    expect_refused("#a #b\n#b #c\n", 1, "--comments no");
    expect_refused("from,to\ngdp,pay\n% change,gdp\n", 3, "--comments no");
    expect_refused("ticket_id,from,to,year\n1,1,2,5\n#2,2,3,5\n", 3, "--comments no");
    expect_refused("ten %\n% of\nof ten\n", 2, "--comments no");
    expect_graph("1 2\n#2 3\n3 4\n", "1>2 3>4");
    expect_graph("a b\n# remark\n#a longer remark\nb c\n", "a>b b>c");
}

Test(layouts, a_first_line_whose_words_never_recur) {
    const char *texts[] = {"follower,followee\nada,bob\n", "0,1\nada,bob\n", "u\tv\nada\tbob\n",
                           "who whom\nada bob\nada bob\n", "follower followee\nada bob\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) {
        expect_refused(texts[k], 1, "--header no for an edge, or --header yes");
        expect_with(LOADING(options.header = GN_HEADER_YES), texts[k], "ada>bob");
    }
    expect_with(LOADING(options.header = GN_HEADER_NO), "ann,cy\nada,bob\n", "ada>bob ann>cy");
    expect_refused("0,1,2\nada,bob,3\n", 1, "--header yes");
    expect_refused("0,1\n5,6\n6,7\n", 1, "--header yes");
    expect_graph("0,1\n1,6\n", "0>1 1>6");
    expect_refused("from to\n---- --\n1 2\n", 2, "ruled line");
    expect_with(LOADING(options.header = GN_HEADER_YES), "Friends\nwho,whom\nada,bob\n", "ada>bob");
    expect_graph("ann,cy,3\nada,bob,4\n", "ada>bob=4 ann>cy=3");
    expect_refused("follower followee\nada bob\ncy dan\n", 1, "--header yes");
    expect_refused("u v\na b\nc d\n", 1, "--header yes");
    expect_graph("a b\nc d\nd e\n", "a>b c>d d>e");
}

Test(layouts, the_first_ids_may_recur_far_below) {
    enum { EDGES = 100000 };
    static char text[EDGES * 20];
    char *end = stpcpy(text, "ann,bob\n");
    for (int k = 0; k < EDGES; k++)
        end += sprintf(end, "v%d,v%d\n", k, k + 1);
    expect_refused(text, 1, "--header");
    stpcpy(end, "v0,bob\n");
    gn_graph *graph = load_graph(scratch_text(text), NULL);
    cr_expect_eq(gn_graph_find_vertex(&(GrB_Index){0}, graph, "ann"), GrB_SUCCESS);
    gn_graph_free(&graph);
}

Test(layouts, a_line_of_sizes) {
    const char *text = "3 4\n1 2\n2 3\n3 1\n1 3\n";
    expect_refused(text, 1, "the numbers of vertices and edges");
    expect_with(LOADING(options.header = GN_HEADER_YES), text, "1>2 1>3 2>3 3>1");
    expect_refused("% no banner\n3 3 2\n1 2 5\n2 3 7\n", 2, "the numbers of vertices and edges");
    expect_refused("4 3\n1 2\n2 3\n3 4\n", 1, "the numbers of vertices and edges");
    expect_refused("3 2\n1 2 5\n2 3 6\n", 2, "--header yes");
    expect_with(LOADING(options.header = GN_HEADER_YES), "3 2\n1 2 5\n2 3 6\n", "1>2=5 2>3=6");
    expect_graph("4 3\n3 2\n2 1\n1 5\n", "1>5 2>1 3>2 4>3");
}

Test(layouts, two_columns_out_of_many_need_a_reason) {
    const char *unclear[] = {"txn,date,payer,payee,amount\n1,2026-01-02,ann,bob,5\n",
                             "txn,payer,payee\n9,1,2\n",
                             "ann,knows,bob\nbob,knows,ann\n",
                             "XY,410,AAA,2965,BBB,2990\nXY,410,BBB,2990,AAA,2965\n",
                             "1 -> 2\n2 -> 3\n",
                             "9 1 2 5\n8 2 3 5\n",
                             "source,weight\nann,2.5\n",
                             "from,to,source\na,b,press\n",
                             "origin_city,origin_code,dest_city,dest_code\nx,a,y,b\n",
                             "firm,person,start,end\nx,a,1999,2004\n"};
    for (size_t k = 0; k < sizeof unclear / sizeof *unclear; k++) {
        expect_refused(unclear[k], 1, "--source-column and --target-column");
        expect_refusal_with(LOADING(options.ignore_weights = true), scratch_text(unclear[k]), 1,
                            "The columns are 1 '");
    }
    expect_refused("día,de,a,n\n1,2,3,4\n", 1, "1 'día', 2 'de', 3 'a', 4 'n'");
    expect_with(LOADING(ENDS("payer", "payee")), unclear[0], "ann>bob=5");
    expect_with(LOADING(ENDS("3", "5"), options.ignore_weights = true), unclear[3], "AAA>BBB BBB>AAA");
    expect_graph("YEAR,ORIGIN_AIRPORT,DESTINATION_AIRPORT,distance_km\n2020,AAA,BBB,400\n", "AAA>BBB=400");
    expect_refused("source_name,source_id,target_name,target_id\nann,1,bob,2\n", 1, "--source-column");
    expect_graph("from,to,since\n1,2,2010\n2,3,2012\n", "1>2 2>3");
    expect_graph("character1,character2,weight\na,b,7\n", "a>b=7");
    expect_graph("from,to,jaccard_index\na,b,0.5\n", "a>b=0.5");
    expect_graph("from,to,ts,paid\na,b,1600000000,5\n", "a>b=5");
    expect_refused("from,to,cost_center,km\na,b,4711,2\n", 1, "--weight-column");
    expect_graph("target,regulator\n1,2\n", "2>1");
}

Test(layouts, a_column_of_times_is_no_weight) {
    expect_graph("6,2,4,1289241911.7\n6,5,2,1289241941.5\n", "6>2=4 6>5=2");
    char text[1024], *end = text;
    for (int k = 0; k < 20; k++)
        end += sprintf(end, "1 2 %d\n", 1082040961 + k);
    expect_refused(text, 1, "--weight-column, or give --ignore-weights");
    expect_with(LOADING(options.weight_column = "3", options.repeats = GN_REPEATS_MIN), text,
                "1>2=1082040961");
}

Test(layouts, row_names_from_r) {
    expect_graph("\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2.5\n\"7\" \"b\" \"c\" 1\n", "a>b=2.5 b>c=1");
    expect_graph("\"u\" \"v\"\n\"1\" 7 8\n", "7>8");
    expect_refused("from\tto\n1\ta\tb\n2\tb\tc\n", 2, "lacks a heading");
    expect_refused("\"from\",\"to\"\n\"a\",\"b\",5\n\"b\",\"c\",6\n", 2, "lacks a heading");
    const char *text = "source target\n1 2 7\n2 3 4\n";
    expect_refused(text, 2, "lacks a heading for each column");
    expect_with(LOADING(ENDS("1", "2")), text, "1>2=7 2>3=4");
    expect_with(LOADING(ENDS("2", "3"), options.ignore_weights = true), text, "2>7 3>4");
}

Test(layouts, an_adjacency_matrix_is_refused_by_name) {
    const char *texts[] = {
        "0,1,0\n0,0,1\n1,1,1\n",       "0 2.5 3\n2.5 0 4\n3 4 0\n",    "5 1 2 3\n1 5 4 3\n2 4 5 1\n3 3 1 5\n",
        "a,0,1,0\nb,0,0,1\nc,1,0,0\n", "0,1,2\n0,1,1\n0,0,1\n1,0,0\n", "3\n0 1 1\n0 0 1\n1 0 0\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_refused(texts[k], 1, "adjacency matrix");
    expect_refused(",a,b,c\na,2,1,0\nb,0,0,1\nc,1,0,0\n", 1, "adjacency matrix");
    expect_refused("city,a,b,c\na,0,1,0\nb,0,0,1\nc,1,0,0\n", 1, "adjacency matrix");
    expect_refused("V1,V2,V3\n0,1,0\n0,0,1\n1,0,0\n", 1, "adjacency matrix");
    enum { SIDE = 300 };
    static char large[2 * SIDE * SIDE + 1];
    for (int k = 0; k < SIDE * SIDE; k++)
        sprintf(large + 2L * k, "%d%c", k % 7 == 0, k % SIDE == SIDE - 1 ? '\n' : ',');
    expect_refusal_with(LOADING(options.ignore_weights = true), scratch_text(large), 1, "adjacency matrix");
    expect_graph("1 2 5\n2 3 4\n3 1 2\n", "1>2=5 2>3=4 3>1=2");
    expect_graph("source,target,weight\n0,1,1\n1,0,1\n1,1,0\n", "0>1=1 1>0=1 1>1=0");
}

Test(layouts, and_so_is_an_adjacency_list) {
    expect_refused("1 2 3 4\n2 3\n3 4 1\n", 2, "adjacency list");
    expect_refusal_with(LOADING(options.ignore_weights = true), scratch_text("a,b,c,d\nb,c\n"), 2,
                        "adjacency list");
    const char *pieces[] = {"1\t2 3\n2\t1 3 4 5\n3\t1 2 4\n", "1: 2,3\n2: 3\n", "(1, 2)\n(2, 3)\n"};
    for (size_t k = 0; k < sizeof pieces / sizeof *pieces; k++)
        expect_refused(pieces[k], 1, "adjacency list");
    expect_refused("#make.py\n# GMT Sat Jan  2 05:00:00 2027\n# \n0 1 2\n1 2 0\n", 0, "adjacency list");
    expect_refusal(scratch_named("a.tgf", "1 a\n2 b\n#\n1 2\n"), 0, "Trivial Graph Format");
    expect_refusal(scratch_named("a.adjlist", "1 2 3\n2 3 1\n"), 0, "adjacency list");
    expect_with(LOADING(ENDS("1", "2"), options.ignore_weights = true), "1 2 red car\n2 3\n", "1>2 2>3");
}

Test(layouts, a_first_column_of_row_numbers_or_times_is_in_doubt) {
    const char *numbered = "0,7,8\n1,7,9\n2,9,7\n3,9,8\n4,8,7\n5,8,9\n";
    expect_refused(numbered, 1, "not clear which columns");
    expect_with(LOADING(ENDS("2", "3"), options.ignore_weights = true), numbered, "7>8 7>9 8>7 8>9 9>7 9>8");
    expect_graph("1 2 5\n2 3 1\n3 4 2\n4 5 5\n5 6 1\n6 1 3\n", "1>2=5 2>3=1 3>4=2 4>5=5 5>6=1 6>1=3");
    expect_refused("1385982020 1157 1232\n1385982040 1157 1191\n", 1, "not clear which columns");
    expect_graph("1385982020 1385982021 4\n", "1385982020>1385982021=4");
    expect_refused("1 2 1082040961000\n2 3 1082155839000\n", 1, "not clear which column is the weight");
}

Test(layouts, a_source_behind_the_target_may_be_a_provenance) {
    const char *text = "drug,target,source\na,b,trial\n";
    expect_refused(text, 1, "not clear which columns");
    expect_with(LOADING(ENDS("drug", "target")), text, "a>b");
    expect_graph("target,source,remarks\na,b,checked\n", "b>a");
}

Test(layouts, a_column_of_neighbour_lists_is_refused) {
    expect_refused("1\t2,3\n2\t3,4,1\n3\t1\n4\t2\n", 1, "adjacency list");
    expect_refused("source,target\n1,\"2,3\"\n3,1\n", 1, "adjacency list");
    expect_refused("source,target\n1,[2]\n2,[3]\n", 1, "adjacency list");
}

Test(layouts, snap_may_say_that_the_graph_is_undirected) {
    expect_graph("# Undirected graph: dblp.ungraph.txt\n# FromNodeId\tToNodeId\n1\t2\n", "1>2 2>1");
    expect_graph("# Directed graph: web.txt\n# FromNodeId\tToNodeId\n1\t2\n", "1>2");
}
