// The rule for structs that start with struct_size.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "grapnel.h"
#include "schedule/caller.h"

TEST_ON(cpu, growth, any_other_size_is_refused) {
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
