// Arrays that pass in or out are allocated and freed by the functions of their arena.
#include "api/both_devices.h"
#include "api/refusal.h"

enum { MARKED = 3, UNOPENED = 5, MARK_BYTES = 16 };

static int live;

// A block starts after its mark, so the wrong `free` would end the test.
static void *allocate_marked(size_t bytes) {
    char *block = malloc(bytes + MARK_BYTES);
    memcpy(block, "marked", sizeof "marked");
    live++;
    return block + MARK_BYTES;
}

static void release_marked(void *data) {
    char *block = (char *)data - MARK_BYTES;
    cr_assert_str_eq(block, "marked");
    live--;
    free(block);
}

static void start(void) {
    literals_start_on_cpu();
    OK(GxB_arena_init(MARKED, allocate_marked, NULL, NULL, release_marked));
}

static void stop(void) {
    literals_stop();
    cr_assert_eq(live, 0);
}

TestSuite(arenas, .init = start, .fini = stop);

Test(arenas, an_arena_is_opened_once_and_tells_its_functions) {
    int is_open = 0;
    OK(GxB_arena_initialized(&is_open, MARKED));
    cr_expect(is_open);
    OK(GxB_arena_initialized(&is_open, UNOPENED));
    cr_expect(!is_open);
    GIVES(GrB_INVALID_VALUE, GxB_arena_initialized(&is_open, GxB_NARENAS));
    GIVES(GrB_INVALID_VALUE, GxB_arena_init(MARKED, malloc, NULL, NULL, free));
    GIVES(GrB_NULL_POINTER, GxB_arena_init(UNOPENED, malloc, NULL, NULL, NULL));
    void *function = NULL;
    OK(GrB_Global_get_VOID(GrB_GLOBAL, &function, GxB_ARENA_FREE + MARKED));
    cr_expect_eq(function, (void *)release_marked);
    OK(GrB_Global_get_VOID(GrB_GLOBAL, &function, GxB_ARENA_CALLOC));
    cr_expect_eq(function, (void *)calloc);
    GIVES(GrB_INVALID_VALUE, GrB_Global_get_VOID(GrB_GLOBAL, &function, GxB_ARENA_MALLOC + UNOPENED));
    GIVES(GrB_INVALID_VALUE, GrB_Global_set_INT32(GrB_GLOBAL, UNOPENED, GxB_ARENA_DATA));
}

Test(arenas, unpack_and_pack_follow_the_global_arena) {
    GrB_Vector v = integers("1 _ 3");
    OK(GrB_Global_set_INT32(GrB_GLOBAL, MARKED, GxB_ARENA_DATA));
    GrB_Index *indices = NULL, sizes[2], entries = 0;
    void *values = NULL;
    OK(GxB_Vector_unpack_CSC(v, &indices, &values, &sizes[0], &sizes[1], NULL, &entries, NULL, NULL));
    cr_expect_eq(live, 2);
    OK(GxB_Vector_pack_CSC(v, &indices, &values, sizes[0], sizes[1], false, entries, false, NULL));
    HOLDS(v, "1 _ 3");
    OK(GxB_Vector_set_arenas(&v, 0, 0));
    cr_expect_eq(live, 0);
    HOLDS(v, "1 _ 3");
}

// Returns how many of the two arrays of an unpacked vector came from the marked arena.
static int marked_by_unpack(void) {
    GrB_Vector v = integers("1 _ 3");
    GrB_Index *indices = NULL, sizes[2], entries = 0;
    void *values = NULL;
    OK(GxB_Vector_unpack_CSC(v, &indices, &values, &sizes[0], &sizes[1], NULL, &entries, NULL, NULL));
    int marked = live;
    OK(GxB_Vector_pack_CSC(v, &indices, &values, sizes[0], sizes[1], false, entries, false, NULL));
    OK(GrB_Vector_clear(v));
    cr_expect_eq(live, 0);
    return marked;
}

Test(arenas, an_engaged_context_overrides_the_global_arenas) {
    GxB_Context marking = NULL, fresh = NULL;
    int32_t arena = 0;
    OK(GxB_Context_new(&marking));
    GIVES(GrB_INVALID_VALUE, GxB_Context_set_INT(marking, UNOPENED, GxB_ARENA_DATA));
    OK(GxB_Context_set_INT(marking, MARKED, GxB_ARENA_DATA));
    OK(GxB_Context_set_INT(marking, MARKED, GxB_ARENA_HEADER));
    cr_expect_eq(marked_by_unpack(), 0);
    OK(GxB_Context_engage(marking));
    cr_expect_eq(marked_by_unpack(), 2);
    OK(GrB_Vector_get_INT32(integers("_"), &arena, GxB_ARENA_HEADER));
    cr_expect_eq(arena, MARKED);
    OK(GrB_Global_get_INT32(GrB_GLOBAL, &arena, GxB_ARENA_DATA));
    cr_expect_eq(arena, 0);

    OK(GxB_Context_set_INT(GxB_CONTEXT_WORLD, MARKED, GxB_ARENA_DATA));
    OK(GxB_Context_new(&fresh));
    OK(GxB_Context_engage(fresh));
    cr_expect_eq(marked_by_unpack(), 0);
    OK(GxB_Context_disengage(fresh));
    cr_expect_eq(marked_by_unpack(), 2);
    OK(GrB_free(&marking));
    OK(GrB_free(&fresh));
}

Test(arenas, unload_names_the_arena_of_its_array) {
    GrB_Vector v = NULL, w = integers("_");
    REFUSES(GrB_INVALID_VALUE, "arena 5", GxB_Vector_dup_arena(&v, w, 0, UNOPENED));
    OK(GxB_Vector_dup_arena(&v, integers("4 5"), 0, MARKED));
    void *array = NULL;
    GrB_Type type = NULL;
    uint64_t length = 0, bytes = 0;
    int handling = 0;
    OK(GxB_Vector_unload(v, &array, &type, &length, &bytes, &handling, NULL));
    cr_expect(handling == GrB_DEFAULT + MARKED && live == 1);
    OK(GxB_Vector_load(w, &array, type, length, bytes, handling, NULL));
    HOLDS(w, "4 5");
    OK(GrB_free(&v));
}

Test(arenas, a_blob_comes_from_the_arena_that_was_named) {
    void *blob = NULL;
    GrB_Index size = 0;
    GrB_Matrix A = NULL;
    int32_t arena = 0;
    OK(GxB_Matrix_serialize_arena(&blob, &size, sparse("1 _; _ 2"), MARKED, NULL));
    OK(GxB_Matrix_deserialize_arena(&A, NULL, blob, size, MARKED, 0, NULL));
    release_marked(blob);
    HOLDS(A, "1 _; _ 2");
    OK(GrB_Matrix_get_INT32(A, &arena, GxB_ARENA_HEADER));
    cr_expect_eq(arena, MARKED);
    OK(GrB_free(&A));
}

Test(arenas, a_constructor_records_its_arena) {
    GrB_Monoid monoid = NULL;
    GxB_Container container = NULL;
    int32_t arena = 0;
    GIVES(GrB_INVALID_VALUE, GxB_Monoid_new_arena(&monoid, GrB_MIN_INT32, INT32_MAX, UNOPENED));
    OK(GxB_Monoid_terminal_new_arena(&monoid, GrB_MIN_INT32, INT32_MAX, INT32_MIN, MARKED));
    OK(GrB_Monoid_get_INT32(monoid, &arena, GxB_ARENA_HEADER));
    cr_expect_eq(arena, MARKED);
    OK(GxB_Container_new_arena(&container, 0, MARKED));
    OK(GrB_Vector_get_INT32(container->x, &arena, GxB_ARENA_DATA));
    cr_expect(arena == MARKED && container->header_arena == 0);
    OK(GrB_free(&container));
    OK(GrB_free(&monoid));
}
