#include "api/operations/similarity_operations.h"

#include "algo/similarity/similarity.h"

_Static_assert((int)MEASURE_JACCARD == GN_JACCARD && (int)MEASURE_OVERLAP == GN_OVERLAP &&
                   (int)MEASURE_COSINE == GN_COSINE && (int)MEASURE_ADAMIC_ADAR == GN_ADAMIC_ADAR,
               "the kernels number the measures as the public header does");

static GrB_Info submit(Operation operation, GrB_Matrix S, GrB_Matrix N, void *b,
                       SimilarityParameters parameters) {
    Task task = {.request = {.operation = operation,
                             .output = operand_named((Matrix *)S),
                             .a = operand_named((Matrix *)N),
                             .b = operand_named(b),
                             .result_type = BUILTIN(FP64),
                             .parameters = &parameters}};
    return task_submit(&task);
}

GrB_Info submit_score_pairs(GrB_Matrix S, GrB_Matrix N, GrB_Matrix pairs, gn_similarity_measure measure) {
    return submit(OPERATION_SCORE_PAIRS, S, N, pairs, (SimilarityParameters){(Measure)measure, 1});
}

GrB_Info submit_candidates(GrB_Matrix S, GrB_Matrix N, GrB_Vector chosen, gn_similarity_measure measure,
                           uint64_t wanted) {
    return submit(OPERATION_CANDIDATES, S, N, chosen, (SimilarityParameters){(Measure)measure, wanted});
}
