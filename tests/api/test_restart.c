// What LAGraph does when it is started again after GrB_finalize.
#include "support/library.h"

Test(restart, is_refused_and_only_semirings_can_be_made) {
    GrB_Semiring semiring = NULL;
    GrB_Matrix A = NULL;
    library_start("cpu");
    library_stop();
    GIVES(GrB_INVALID_VALUE, GrB_init(GrB_NONBLOCKING));
    GIVES(GrB_PANIC, GrB_Matrix_new(&A, GrB_BOOL, 1, 1));
    GIVES(GrB_PANIC, GrB_Semiring_new(&semiring, NULL, GrB_FIRST_INT8));
    OK(GrB_Semiring_new(&semiring, GrB_PLUS_MONOID_INT8, GrB_FIRST_INT8));
    OK(GrB_free(&semiring));
    library_stop();
}
