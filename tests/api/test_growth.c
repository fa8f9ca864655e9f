// A struct that carries its size can gain a field only if it ends without padding, where that field could
// hide.
#include "grapnel_cl.h"
#include "grapnel_io.h"
#include "support/library.h"

#define ENDS_WITH(type, field) cr_expect_eq(offsetof(type, field) + sizeof(uint64_t), sizeof(type))

Test(growth, option_structs_end_with_a_word) {
    ENDS_WITH(gn_layout, offset);
    ENDS_WITH(gn_cl_buffers, offset);
    ENDS_WITH(gn_load_options, weight_column);
    ENDS_WITH(gn_save_options, progress_data);
    ENDS_WITH(gn_pagerank_options, preference);
}
