// This is the command degrees.
#include "cli/analyses.h"

enum { TOTAL, IN, OUT, KINDS };

typedef struct {
    const char *columns[KINDS], *maxima[KINDS];
    bool is_weighted;
} Measure;

static const Measure measures[] = {
    {{"degree", "in_degree", "out_degree"}, {"max_degree", "max_in_degree", "max_out_degree"}, false},
    {{"strength", "in_strength", "out_strength"},
     {"max_strength", "max_in_strength", "max_out_strength"},
     true}};
enum { MEASURES = sizeof measures / sizeof *measures };

static bool fetch_measure(GraphJob *job, VectorEntries *entries, const Measure *measure) {
    GrB_Vector vectors[KINDS] = {0};
    bool done = job_succeeds(
        job, gn_degrees(&vectors[TOTAL], &vectors[IN], &vectors[OUT], job->matrix, measure->is_weighted));
    for (int kind = 0; kind < KINDS; kind++) {
        done = done && entries_fetch(&entries[kind], vectors[kind]);
        GrB_Vector_free(&vectors[kind]);
    }
    return done;
}

static void report_maximum(CliReport *report, const char *key, const VectorEntries *entries) {
    double most = 0;
    for (size_t k = 0; k < entries->count; k++) {
        double value = entries->kind == CELL_INTEGER ? (double)entries->integers[k] : entries->reals[k];
        most = k == 0 || value > most ? value : most;
    }
    if (entries->kind == CELL_INTEGER)
        report_integer(report, key, (int64_t)most);
    else
        report_real(report, key, most);
}

static void report_spread(CliReport *report, const VectorEntries *degrees) {
    uint64_t isolated = 0, ends = 0;
    for (size_t k = 0; k < degrees->count; k++) {
        isolated += degrees->integers[k] == 0;
        ends += (uint64_t)degrees->integers[k];
    }
    report_integer(report, "isolated_vertices", isolated);
    report_real(report, "mean_degree", degrees->count > 0 ? (double)ends / (double)degrees->count : 0);
}

// A graph without weights has no strengths.
bool analyse_degrees(GraphJob *job) {
    VectorEntries entries[MEASURES][KINDS] = {0};
    int used = gn_graph_get_info(job->graph)->is_weighted ? MEASURES : 1;
    bool done = true;
    enter_stage(&job->clock, COMPUTING);
    for (int measure = 0; done && measure < used; measure++)
        done = fetch_measure(job, entries[measure], &measures[measure]);
    enter_stage(&job->clock, SUMMING_UP);
    ResultTable table = {job->vertices, {{"vertex", CELL_VERTEX, entries[0][TOTAL].vertices}}};
    if (done)
        report_spread(job->report, &entries[0][TOTAL]);
    for (int k = 0; done && k < used * KINDS; k++) {
        const VectorEntries *column = &entries[k / KINDS][k % KINDS];
        report_maximum(job->report, measures[k / KINDS].maxima[k % KINDS], column);
        table.columns[1 + k] = entries_column(column, measures[k / KINDS].columns[k % KINDS]);
    }
    done = done && job_write_table(job, &table);
    for (int k = 0; k < MEASURES * KINDS; k++)
        entries_free(&entries[k / KINDS][k % KINDS]);
    return done;
}
