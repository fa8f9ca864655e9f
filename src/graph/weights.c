// An analysis checks the weights by their extremes. Only a refusal looks for the edge that is at fault.
#include "graph/graph.h"

#include <float.h>
#include <stdio.h>

#include "base/type.h"

const WeightRange strengths = {0, DBL_MAX, "finite and not negative"};
const WeightRange positive_lengths = {DBL_TRUE_MIN, INFINITY, "positive"};
const WeightRange signed_lengths = {-DBL_MAX, INFINITY, "a number above minus infinity"};
const WeightRange finite_weights = {-DBL_MAX, DBL_MAX, "finite"};

static _Thread_local gn_refused_edge refused;

const gn_refused_edge *gn_last_refused_edge(void) {
    return refused.fault ? &refused : NULL;
}

void graph_forget_refused_edge(void) {
    refused.fault = NULL;
}

bool graph_has_integer_weights(const Graph *graph) {
    return scalar_is_integer(graph->weight_type->code);
}

Precision graph_weight_precision(const Graph *graph) {
    return graph->weight_type == gn_FP16    ? (Precision){11, -13}
           : graph->weight_type == GrB_FP32 ? (Precision){FLT_MANT_DIG, FLT_MIN_EXP}
                                            : (Precision){DBL_MANT_DIG, DBL_MIN_EXP};
}

static GrB_Info refuse(GrB_Index source, GrB_Index target, double weight, const char *demand) {
    static _Thread_local char fault[128];
    char digits[sizeof "-1.23456e-308"];
    snprintf(digits, sizeof digits, "%g", weight);
    snprintf(fault, sizeof fault, "has the weight %s, and a weight must be %s",
             isnan(weight) ? "NaN" : digits, demand);
    refused = (gn_refused_edge){source, target, fault};
    return FAIL(GrB_INVALID_VALUE, "the edge from %" PRIu64 " to %" PRIu64 " %s", source, target, fault);
}

static GrB_Info refuse_first_outside(Graph *graph, WeightRange range) {
    GrB_Index count = 0, *sources = NULL, *targets = NULL;
    double *weights = NULL;
    TRY(GrB_Matrix_nvals(&count, graph->A));
    TRY(graph_array(graph, &sources, count, sizeof *sources));
    TRY(graph_array(graph, &targets, count, sizeof *targets));
    TRY(graph_array(graph, &weights, count, sizeof *weights));
    TRY(GrB_Matrix_extractTuples(sources, targets, weights, &count, graph->A));
    for (GrB_Index k = 0; k < count; k++)
        if (isnan(weights[k]) || weights[k] < range.least || weights[k] > range.greatest)
            return refuse(sources[k], targets[k], weights[k], range.demand);
    return GrB_SUCCESS;
}

GrB_Info graph_check_weights(Graph *graph, WeightSurvey *survey, WeightRange range) {
    GrB_Type type = graph->weight_type;
    if (!graph_has_integer_weights(graph) && !scalar_is_real(type->code))
        return FAIL(GrB_DOMAIN_MISMATCH, "the weights are %s, and must be real numbers",
                    scalar_is_complex(type->code) ? "complex" : "of a user-defined type");
    TRY(survey_weights(survey, graph->A));
    // Min and max pass over NaN. A sum is NaN if a weight is, or if infinities of opposite signs meet.
    if (!isnan(survey->sum) && survey->least >= range.least && survey->greatest <= range.greatest)
        return GrB_SUCCESS;
    size_t kept = graph->owned_count;
    TRY(refuse_first_outside(graph, range));
    graph_release(graph, kept);
    return GrB_SUCCESS;
}
