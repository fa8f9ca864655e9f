#include "api/operations/structure_operations.h"

#include "algo/peel/peel.h"
#include "algo/spanning/spanning.h"
#include "algo/wedges/wedges.h"
#include "api/operations/describe.h"

static GrB_Info submit(Operation operation, void *output, GrB_Matrix A, void *parameters) {
    Task task = {.request = {.operation = operation,
                             .output = operand_named(output),
                             .a = operand_named((Matrix *)A),
                             .parameters = parameters}};
    return task_submit(&task);
}

GrB_Info submit_strong_components(GrB_Vector least, GrB_Matrix A) {
    return submit(OPERATION_STRONG, least, A, NULL);
}

GrB_Info submit_spanning_forest(GrB_Matrix chosen, GrB_Matrix A, bool is_greatest) {
    return submit(OPERATION_SPANNING, chosen, A, &(SpanningParameters){is_greatest});
}

GrB_Info submit_core_numbers(GrB_Vector core, GrB_Matrix S) {
    return submit(OPERATION_PEEL, core, S, NULL);
}

GrB_Info submit_peel_edges(GrB_Matrix left, GrB_Matrix S, uint32_t needed) {
    return submit(OPERATION_PEEL, left, S, &(PeelParameters){.of_edges = true, .level = needed - 1});
}

GrB_Info submit_triangles_at_vertices(GrB_Vector triangles, GrB_Matrix S) {
    return submit(OPERATION_WEDGES, triangles, S, &(WedgeParameters){CREDIT_VERTICES});
}

GrB_Info submit_triangles_at_edges(GrB_Matrix triangles, GrB_Matrix S) {
    return submit(OPERATION_WEDGES, triangles, S, &(WedgeParameters){CREDIT_EDGES});
}
