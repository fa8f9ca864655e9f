// Large blocks of host memory are used again, within bounds.
#include "api/counted_memory.h"
#include "base/memory.h"
#include "base/spare_blocks.h"
#include "support/library.h"

enum { BLOCK = 8 << 20, COUNT = 12 };

static void take_all(void **blocks) {
    for (size_t k = 0; k < COUNT; k++) {
        blocks[k] = memory_allocate(BLOCK, 1);
        cr_assert_not_null(blocks[k]);
    }
}

static void free_from(void **blocks, size_t first) {
    for (size_t k = first; k < COUNT; k++) {
        memory_free(blocks[k]);
        cr_assert_leq(spare_blocks_bytes(), (COUNT - 1 - k) * (BLOCK + BLOCK / 64) / 2);
    }
}

Test(spare_blocks, serve_requests_of_their_size_and_shrink_with_what_is_used) {
    void *blocks[COUNT];
    library_start("cpu");
    take_all(blocks);
    memory_free(blocks[0]);
    size_t spare = spare_blocks_bytes();
    cr_expect_geq(spare, BLOCK);
    void *smaller = memory_allocate(BLOCK / 2, 1);
    cr_expect_eq(spare_blocks_bytes(), spare);
    blocks[0] = memory_allocate(BLOCK, 1);
    cr_expect_eq(spare_blocks_bytes(), 0);

    memory_free(smaller);
    cr_expect_gt(spare_blocks_bytes(), 0);
    void *larger = memory_allocate(BLOCK, 3);
    cr_expect_eq(spare_blocks_bytes(), 0);
    memory_hand_over(larger);
    free(larger);
    free_from(blocks, 0);
    library_stop();
}

Test(spare_blocks, are_freed_by_finalize) {
    void *blocks[COUNT];
    library_start("cpu");
    take_all(blocks);
    memory_free(blocks[0]);
    cr_expect_gt(spare_blocks_bytes(), 0);
    OK(GrB_finalize());
    cr_expect_eq(spare_blocks_bytes(), 0);
    free_from(blocks, 1);
}

Test(spare_blocks, are_not_kept_from_the_programs_allocator) {
    void *blocks[COUNT];
    counted_memory_start();
    take_all(blocks);
    memory_free(blocks[0]);
    cr_expect_eq(spare_blocks_bytes(), 0);
    free_from(blocks, 1);
    library_stop();
}
