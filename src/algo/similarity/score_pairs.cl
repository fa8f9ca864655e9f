// Each item finds the sum of one pair, or of its mirror, and scores it. Bound by the host: sum_t, score_t.
#include "algo/similarity/score.h"

KERNEL score_pairs(global score_t *scores, PATTERN(pairs), PATTERN(sums), VALUES(sum_t, sums), PATTERN(graph),
                   ulong measure, ulong fraction_bits, ulong is_symmetric, ulong count) {
    const Pattern pairs = AS_PATTERN(pairs), sums = AS_PATTERN(sums), graph = AS_PATTERN(graph);
    const Scoring scoring = {(Measure)measure, fraction_bits, 0};
    FOR_EACH_ITEM (k, count) {
        ulong u = pattern_row(pairs, k), v = index_at(pairs.columns, k);
        ulong u_degree = degree_in(graph, u), v_degree = degree_in(graph, v);
        bool is_mirrored = is_symmetric && u_degree < v_degree;
        ulong position = pattern_find(sums, is_mirrored ? v : u, is_mirrored ? u : v);
        ulong common = pattern_holds(sums, position) ? VALUE_AT(sums, position) : 0;
        scores[k] = score_of(scoring, common, u_degree, v_degree);
    }
}
