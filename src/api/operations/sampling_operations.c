#include "api/operations/sampling_operations.h"

#include "core/task/operand.h"

static GrB_Info submit(Operation operation, GrB_Matrix output, GrB_Matrix A, GrB_Vector b, void *parameters) {
    Task task = {.request = {.operation = operation,
                             .output = operand_named((Matrix *)output),
                             .a = operand_named((Matrix *)A),
                             .b = operand_named((Matrix *)b),
                             .parameters = parameters}};
    return task_submit(&task);
}

GrB_Info submit_walk(GrB_Matrix walks, GrB_Matrix A, GrB_Vector starts, WalkParameters parameters) {
    return submit(OPERATION_WALK, walks, A, starts, &parameters);
}

GrB_Info submit_sample(GrB_Matrix sample, GrB_Matrix A, GrB_Vector size, uint64_t seed) {
    return submit(OPERATION_SAMPLE, sample, A, size, &(SampleParameters){seed});
}
