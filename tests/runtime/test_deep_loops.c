// A search's step on the device, in which the product does the assignment too, and where "auto" keeps a loop.
#include "runtime/fixtures.h"
#include "support/settings.h"

// In a band, vertex i reaches the next `degree` vertices. So the members of a frontier have edges to each
// other, which a product would follow if its mask lacked them.
typedef struct {
    GrB_Matrix graph;
    GrB_Vector frontier, seen;
    GrB_Index degree;
    int64_t level;
} Search;

typedef enum { LEVELS, PARENTS, FLAGS } Record;

static Search search_start(GrB_Index size, GrB_Index degree, GrB_Type type) {
    OK(gn_device_select("cpu"));
    Search search = {.graph = band_matrix(size, degree), .degree = degree};
    OK(gn_device_select("opencl"));
    OK(GrB_Vector_new(&search.frontier, GrB_INT32, size));
    OK(GrB_Vector_new(&search.seen, type, size));
    OK(GrB_Vector_setElement(search.frontier, 0, 0));
    return search;
}

static void search_free(Search *search) {
    GrB_free(&search->graph), GrB_free(&search->frontier), GrB_free(&search->seen);
}

static void record_frontier(Search *search, Record record) {
    GrB_Vector frontier = search->frontier;
    GrB_Index size = 0;
    OK(GrB_Vector_size(&size, frontier));
    if (record == PARENTS)
        OK(GrB_assign(search->seen, frontier, NULL, frontier, GrB_ALL, size, GrB_DESC_S));
    else
        OK(GrB_assign(search->seen, frontier, NULL, record == FLAGS ? 1 : search->level, GrB_ALL, size,
                      GrB_DESC_S));
}

static void advance(Search *search) {
    GrB_Index count = 0;
    OK(GrB_vxm(search->frontier, search->seen, NULL, GxB_MIN_SECONDI_INT32, search->frontier, search->graph,
               GrB_DESC_RSC));
    OK(GrB_Vector_nvals(&count, search->frontier));
    cr_assert_eq(count, search->degree, "level %" PRId64 " has %" PRIu64, search->level, count);
    search->level++;
}

static void take_steps(Search *search, Record record, int steps) {
    for (int step = 0; step < steps; step++) {
        record_frontier(search, record);
        advance(search);
    }
}

// The vector must have that many levels, and nothing more.
static void expect_recorded(GrB_Vector seen, Record record, int64_t levels, GrB_Index degree) {
    GrB_Index count = 0;
    OK(GrB_Vector_nvals(&count, seen));
    cr_assert_eq(count, 1 + (GrB_Index)(levels - 1) * degree);
    for (int64_t vertex = 0, reach = (int64_t)degree; vertex < (int64_t)count; vertex++) {
        int64_t value = -1, level = (vertex + reach - 1) / reach, parent = level > 1 ? vertex - reach : 0;
        OK(GrB_Vector_extractElement(&value, seen, (GrB_Index)vertex));
        cr_assert_eq(value,
                     record == FLAGS    ? 1
                     : record == LEVELS ? level
                                        : parent,
                     "vertex %" PRId64, vertex);
    }
}

// After a few steps, what has been seen is dense and on the device, and the last frontier is deferred.
static Search search_under_way(Record record, GrB_Type type) {
    set_tuning("least_fused", 2);
    Search search = search_start(1500, 5, type);
    OK(gn_implementation_pin("mxv_push_opencl"));
    take_steps(&search, record, 5);
    uint64_t before = tasks_of("write_back_opencl"), products = tasks_of("mxv_push_opencl");
    take_steps(&search, record, 4);
    record_frontier(&search, record);
    cr_assert_eq(tasks_of("write_back_opencl"), before);
    cr_assert_eq(tasks_of("mxv_push_opencl"), products + 4);
    return search;
}

static void check_record(Record record, GrB_Type type) {
    Search search = search_under_way(record, type);
    expect_recorded(search.seen, record, search.level + 1, search.degree);
    search_free(&search);
}

Test(small, a_push_records_its_frontier) {
    library_suit_oclgrind();
    library_start("opencl");
    check_record(PARENTS, GrB_INT32);
    library_stop();
}

static void copy_and_go_on(Search *search) {
    GrB_Vector copy = NULL;
    int64_t levels = search->level + 1;
    OK(GrB_Vector_dup(&copy, search->seen));
    advance(search);
    take_steps(search, LEVELS, 3);
    expect_recorded(copy, LEVELS, levels, search->degree);
    GrB_free(&copy);
}

// The frontier then has the same entries in other buffers.
static void edit_frontier(Search *search) {
    OK(GrB_Vector_removeElement(search->frontier, (GrB_Index)search->level * search->degree));
    OK(GrB_Vector_setElement(search->frontier, 7, (GrB_Index)search->level * search->degree));
    advance(search);
}

static void edit_mask(Search *search) {
    OK(GrB_Vector_setElement(search->seen, 0, 0));
    advance(search);
}

static void push_on_host(Search *search) {
    OK(gn_implementation_pin("mxv_push_cpu"));
    advance(search);
}

// Without replace, the write-back reads the mask as well, and keeps the old frontier.
static void keep_old_entries(Search *search) {
    GrB_Index count = 0;
    GrB_Vector both = NULL;
    OK(GrB_Vector_dup(&both, search->frontier));
    OK(GrB_vxm(both, search->seen, NULL, GxB_MIN_SECONDI_INT32, both, search->graph, GrB_DESC_SC));
    OK(GrB_Vector_nvals(&count, both));
    cr_expect_eq(count, 2 * search->degree);
    GrB_free(&both);
    advance(search);
}

Test(deep_loops, a_deferred_frontier_shows_in_whatever_comes_next) {
    void (*const sequels[])(Search *) = {copy_and_go_on, edit_frontier, edit_mask, push_on_host,
                                         keep_old_entries};
    library_start("opencl");
    check_record(LEVELS, GrB_INT32);
    check_record(FLAGS, GrB_INT32);
    for (size_t k = 0; k < LENGTH_OF(sequels); k++) {
        Search search = search_under_way(LEVELS, GrB_INT32);
        sequels[k](&search);
        expect_recorded(search.seen, LEVELS, search.level, search.degree);
        search_free(&search);
    }
    Search abandoned = search_under_way(LEVELS, GrB_INT32);
    search_free(&abandoned);
    library_stop();
}

// No step saves the host what a transfer costs. The dispatcher counts modelled time, so every run is alike.
Test(deep_loops, auto_brings_thin_steps_to_the_host_and_keeps_them_there) {
    set_tuning("auto_needs_gpu", 0);
    library_start("opencl");
    Search search = search_start(20000, 5, GrB_INT32);
    take_steps(&search, LEVELS, 5);
    OK(gn_device_select("auto"));
    uint64_t products = tasks_of("mxv_push_opencl");
    take_steps(&search, LEVELS, 50);
    cr_expect_gt(tasks_of("mxv_push_opencl"), products + 2, "the loop moved before that paid");
    uint64_t on_device = tasks_on("opencl");
    take_steps(&search, LEVELS, 200);
    cr_expect_eq(tasks_on("opencl"), on_device);
    expect_recorded(search.seen, LEVELS, search.level, search.degree);
    search_free(&search);
    library_stop();
}

// Each step is quicker on the device, but by less than the transfers cost. Once the loop is there, only some
// of its tasks are weighed, and those must still notice when the steps grow thin.
Test(deep_loops, auto_takes_wider_steps_to_the_device_and_brings_thin_ones_back) {
    set_tuning("auto_needs_gpu", 0);
    set_tuning("grain", UINT32_MAX);
    set_tuning("staging_bytes", 1 << 20);
    library_start("opencl");
    Search wide = search_start(4000, 200, GrB_INT32), thin = search_start(1500, 5, GrB_INT32);
    OK(gn_device_select("auto"));
    take_steps(&wide, LEVELS, 3);
    cr_expect_eq(tasks_of("mxv_push_opencl"), 0, "the loop moved before that paid");
    take_steps(&wide, LEVELS, 12);
    uint64_t on_cpu = tasks_on("cpu");
    take_steps(&wide, LEVELS, 4);
    cr_expect_eq(tasks_on("cpu"), on_cpu);
    OK(gn_device_select("opencl"));
    take_steps(&thin, LEVELS, 5);
    OK(gn_device_select("auto"));
    take_steps(&thin, LEVELS, 100);
    uint64_t on_device = tasks_on("opencl");
    take_steps(&thin, LEVELS, 50);
    cr_expect_eq(tasks_on("opencl"), on_device);
    expect_recorded(wide.seen, LEVELS, wide.level, wide.degree);
    search_free(&wide), search_free(&thin);
    library_stop();
}
