// The rule for structs that start with struct_size.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "grapnel_io.h"
#include "schedule/caller.h"

#define ENDS_WITH(type, field) cr_expect_eq(offsetof(type, field) + sizeof(uint64_t), sizeof(type))

// A new field could hide in padding at the end, and leave the size as it was.
Test(growth, option_structs_end_with_a_word) {
    ENDS_WITH(gn_layout, offset);
    ENDS_WITH(gn_cl_buffers, offset);
    ENDS_WITH(gn_load_options, weight_column);
    ENDS_WITH(gn_save_options, progress_data);
    ENDS_WITH(gn_pagerank_options, preference);
}

TEST_ON(cpu, growth, a_size_that_no_release_had_is_refused) {
    GrB_Matrix A = sparse("1"), wrapped = NULL;
    GrB_Vector score = NULL;
    for (int change = -8; change <= 8; change += 16) {
        gn_layout layout = GN_LAYOUT_DEFAULTS;
        gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
        gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
        layout.struct_size += change;
        buffers.struct_size += change;
        options.struct_size += change;
        REFUSES(GrB_INVALID_VALUE, "GN_LAYOUT_DEFAULTS", gn_matrix_upload(A, &change, 1, &layout, NULL));
        REFUSES(GrB_INVALID_VALUE, "GN_CL_BUFFERS_DEFAULTS", gn_cl_matrix_share(&buffers, A));
        REFUSES(GrB_INVALID_VALUE, "GN_CL_BUFFERS_DEFAULTS",
                gn_cl_wrap_csr(&wrapped, GrB_INT32, 1, 1, &buffers));
        REFUSES(GrB_INVALID_VALUE, "GN_PAGERANK_DEFAULTS", gn_pagerank(&score, NULL, A, &options));
    }
}
