#include "cli/analyses.h"

#include "cli/device.h"
#include "cli/progress.h"
#include "cli/sources.h"

// ---- grapnel info

// A 64-bit sum would overflow, so each weight is split into limbs: x = the sum over k of limb(k) * 2^(22k),
// where limb(k) = (x & mask(k)) / 2^(22k). The top limb keeps the sign. The sum is exact up to 2^41 entries.
enum { LIMB_BITS = 22 };

static bool sum_limb(int64_t *sum, GrB_Matrix limbs, GrB_Matrix A, bool is_signed, int shift) {
    GrB_BinaryOp bitwise_and = is_signed ? GrB_BAND_INT64 : GrB_BAND_UINT64;
    GrB_BinaryOp divide = is_signed ? GrB_DIV_INT64 : GrB_DIV_UINT64;
    uint64_t unit = UINT64_C(1) << shift;
    uint64_t mask = ((UINT64_C(1) << LIMB_BITS) - 1) << shift;
    return succeeds(GrB_Matrix_apply_BinaryOp2nd_UINT64(limbs, NULL, NULL, bitwise_and, A, mask, NULL)) &&
           succeeds(GrB_Matrix_apply_BinaryOp2nd_UINT64(limbs, NULL, NULL, divide, limbs, unit, NULL)) &&
           succeeds(GrB_Matrix_reduce_INT64(sum, NULL, GrB_PLUS_MONOID_INT64, limbs, NULL));
}

// No memory holds more entries than that, so such a matrix is a constant.
static bool report_constant_sum(const GraphJob *job, GrB_Type type, GrB_Index entries) {
    uint64_t bits = 0;
    __int128_t total = 0;
    if (!succeeds(GrB_Matrix_reduce_UINT64(&bits, NULL, GrB_MAX_MONOID_UINT64, job->matrix, NULL)))
        return false;
    if (__builtin_mul_overflow(type == GrB_INT64 ? (__int128_t)(int64_t)bits : (__int128_t)bits, entries,
                               &total))
        return complain("the sum of the weights does not fit 128 bits");
    report_integer(job->report, "weight_sum", total);
    return true;
}

static bool report_integer_sum(const GraphJob *job, GrB_Type type) {
    GrB_Index entries = 0;
    if (!succeeds(GrB_Matrix_nvals(&entries, job->matrix)))
        return false;
    if (entries > UINT64_C(1) << (63 - LIMB_BITS))
        return report_constant_sum(job, type, entries);
    GrB_Matrix limbs = NULL;
    __int128_t total = 0;
    bool done = succeeds(GrB_Matrix_new(&limbs, type, job->vertices, job->columns));
    for (int shift = 0; done && shift < 64; shift += LIMB_BITS) {
        int64_t sum = 0;
        done = sum_limb(&sum, limbs, job->matrix, type == GrB_INT64, shift);
        total += sum * ((__int128_t)1 << shift);
    }
    GrB_Matrix_free(&limbs);
    report_integer(job->report, "weight_sum", total);
    return done;
}

// If the weights are complex, this sums their real parts.
static bool report_real_sum(const GraphJob *job) {
    double sum = 0;
    bool done = succeeds(GrB_Matrix_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, job->matrix, NULL));
    report_real(job->report, "weight_sum", sum);
    return done;
}

// An edge without a weight counts 1.
static bool report_pattern_sum(const GraphJob *job) {
    GrB_Index entries = 0;
    bool done = succeeds(GrB_Matrix_nvals(&entries, job->matrix));
    report_integer(job->report, "weight_sum", entries);
    return done;
}

bool analyse_info(GraphJob *job) {
    GrB_Type type = NULL;
    if (!succeeds(GxB_Matrix_type(&type, job->matrix)))
        return false;
    enter_stage(&job->clock, COMPUTING);
    if (type == GrB_BOOL)
        return report_pattern_sum(job);
    if (type == GrB_FP64 || type == GrB_FP32 || type == gn_FP16 || type == GxB_FC64 || type == GxB_FC32)
        return report_real_sum(job);
    return report_integer_sum(job, type == GrB_UINT64 ? GrB_UINT64 : GrB_INT64);
}

// ---- grapnel bfs and grapnel sssp

static __int128_t exact_sum(const VectorEntries *entries) {
    __int128_t sum = 0;
    for (size_t k = 0; k < entries->count; k++)
        sum += entries->integers[k];
    return sum;
}

static void report_levels(GraphJob *job) {
    const VectorEntries *levels = &job->entries;
    int64_t depth = 0;
    for (size_t k = 0; k < levels->count; k++)
        depth = levels->integers[k] > depth ? levels->integers[k] : depth;
    report_integer(job->report, "reached", levels->count);
    report_integer(job->report, "depth", depth);
    report_integer(job->report, "level_sum", exact_sum(levels));
}

// The vertices that have a parent are those that have a level.
static bool write_tree(GraphJob *job, GrB_Vector parent) {
    VectorEntries parents;
    bool done = entries_fetch(&parents, parent) &&
                job_write_table(job, &(ResultTable){parents.count,
                                                    {{"vertex", CELL_VERTEX, parents.vertices},
                                                     entries_column(&job->entries, "level"),
                                                     {"parent", CELL_VERTEX, parents.integers}}});
    entries_free(&parents);
    return done;
}

bool analyse_bfs(GraphJob *job) {
    GrB_Index source = 0;
    if (!choose_source(&source, job))
        return false;
    GrB_Vector parent = NULL;
    enter_stage(&job->clock, COMPUTING);
    bool done = job_takes_result(
                    job, gn_bfs(&job->result, job->request->output ? &parent : NULL, job->matrix, source)) &&
                (!parent || write_tree(job, parent));
    if (done)
        report_levels(job);
    GrB_Vector_free(&parent);
    return done;
}

bool analyse_sssp(GraphJob *job) {
    GrB_Index source = 0;
    if (!choose_source(&source, job))
        return false;
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_sssp(&job->result, job->matrix, source)))
        return false;
    report_integer(job->report, "reached", job->entries.count);
    if (job->entries.kind == CELL_INTEGER)
        report_integer(job->report, "distance_sum", exact_sum(&job->entries));
    else
        report_real(job->report, "distance_sum", entries_real_sum(&job->entries));
    return job_write_result(job, "distance", job->entries.kind);
}

// ---- The highest scores

typedef struct {
    GrB_Index vertex;
    double value;
} RankedVertex;

static int compare_ranks(const void *left, const void *right) {
    const RankedVertex *a = left;
    const RankedVertex *b = right;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

// Finds the k highest of n entries in O(n log k): it gathers up to 2k candidates, sorts them, and keeps the
// better half. `ranked` must have 2 * wanted elements, and 0 < wanted <= count.
static void select_highest(RankedVertex *ranked, size_t wanted, const GrB_Index *vertices,
                           const double *values, size_t count) {
    size_t gathered = 0;
    for (size_t k = 0; k < count; k++) {
        RankedVertex candidate = {vertices[k], values[k]};
        // After the first sort, ranked[wanted - 1] is the one to beat.
        if (k >= wanted && compare_ranks(&candidate, &ranked[wanted - 1]) > 0)
            continue;
        ranked[gathered++] = candidate;
        if (k + 1 == wanted || gathered == 2 * wanted) {
            qsort(ranked, gathered, sizeof *ranked, compare_ranks);
            gathered = wanted;
        }
    }
    qsort(ranked, gathered, sizeof *ranked, compare_ranks);
}

// Reports the highest of the result's scores, highest first. Among equals the lower vertex comes first.
static bool report_top(GraphJob *job) {
    size_t wanted = job->request->top < job->entries.count ? job->request->top : job->entries.count;
    RankedVertex *ranked = allocate(2 * wanted, sizeof *ranked);
    if (!ranked)
        return false;
    if (wanted > 0)
        select_highest(ranked, wanted, job->entries.vertices, job->entries.reals, job->entries.count);
    json_t *top = json_array();
    for (size_t k = 0; k < wanted; k++) {
        const char *name = job_name_of(job, ranked[k].vertex);
        report_line(job->report, k == 0 ? "top" : "", "%.6e  vertex %s", ranked[k].value, name);
        report_append(job->report, top, json_pack("{sssf}", "vertex", name, "score", ranked[k].value));
    }
    report_member(job->report, "top", top);
    free(ranked);
    return true;
}

// ---- grapnel pagerank and grapnel betweenness

static bool report_scores(GraphJob *job) {
    return report_top(job) && job_write_result(job, "score", job->entries.kind);
}

// The command has checked the options and the matrix's shape, so only the weights can be invalid.
static bool accepts_weights(const gn_pagerank_options *options, GrB_Info status) {
    if (!options->weighted || (status != GrB_INVALID_VALUE && status != GrB_DOMAIN_MISMATCH))
        return true;
    return complain("%s; --ignore-weights ranks the vertices without them", library_cause());
}

// On a device without fp64, double precision would leave all the work to the CPU.
static GrB_Type choose_precision(GraphJob *job) {
    GrB_Type asked = job->request->pagerank.type;
    const gn_device_info *device = asked ? NULL : device_expected();
    bool lacks_fp64 = device && !device->has_fp64, is_single = lacks_fp64 || asked == GrB_FP32;
    report_member(job->report, "precision", json_string(is_single ? "single" : "double"));
    if (lacks_fp64)
        report_note(job->report, "the scores have single precision, since the device has no fp64; "
                                 "--precision double uses the CPU instead");
    return is_single ? GrB_FP32 : GrB_FP64;
}

bool analyse_pagerank(GraphJob *job) {
    gn_pagerank_options options = job->request->pagerank;
    options.weighted = gn_graph_get_info(job->graph)->is_weighted;
    options.type = choose_precision(job);
    uint64_t iterations = 0;
    bool done = choose_sources(&options.preference, job);
    if (done) {
        enter_stage(&job->clock, COMPUTING);
        GrB_Info status = gn_pagerank(&job->result, &iterations, job->matrix, &options);
        done = accepts_weights(&options, status) && job_takes_result(job, status);
    }
    GrB_Vector_free(&options.preference);
    report_iterations(job->report, iterations, options.max_iterations);
    return done && report_scores(job);
}

// Betweenness is a sum over the sources, so it can be computed in batches, between which the progress bar
// moves.
enum { BATCH_SOURCES = 256 };

// If `sources` is NULL, every vertex is a source.
static GrB_Info add_batch(GraphJob *job, const GrB_Index *sources, GrB_Index first, GrB_Index count) {
    GrB_Index batch[BATCH_SOURCES];
    for (GrB_Index k = 0; k < count; k++)
        batch[k] = sources ? sources[first + k] : first + k;
    GrB_Vector part = NULL;
    GrB_Info status = gn_betweenness(&part, job->matrix, batch, count);
    if (status == GrB_SUCCESS)
        status =
            GrB_Vector_eWiseAdd_BinaryOp(job->result, NULL, NULL, GrB_PLUS_FP64, job->result, part, NULL);
    GrB_Vector_free(&part);
    return status;
}

static GrB_Info sum_batches(GraphJob *job, const GrB_Index *sources, GrB_Index count) {
    enter_stage(&job->clock, COMPUTING);
    GrB_Info status = GrB_Vector_new(&job->result, GrB_FP64, job->vertices);
    for (GrB_Index first = 0; status == GrB_SUCCESS && first < count; first += BATCH_SOURCES) {
        progress_report(first, count > BATCH_SOURCES ? count : 0);
        status =
            add_batch(job, sources, first, count - first < BATCH_SOURCES ? count - first : BATCH_SOURCES);
    }
    return status;
}

bool analyse_betweenness(GraphJob *job) {
    GrB_Vector chosen = NULL;
    VectorEntries sources = {.count = job->vertices};
    bool done = choose_sources(&chosen, job) && (!chosen || entries_fetch(&sources, chosen)) &&
                job_takes_result(job, sum_batches(job, sources.vertices, sources.count));
    report_integer(job->report, "sources", sources.count);
    entries_free(&sources);
    GrB_Vector_free(&chosen);
    return done && report_scores(job);
}

// ---- grapnel components and grapnel communities

// Both commands label each vertex with a vertex that stands for its group.
static bool report_groups(GraphJob *job, const char *key) {
    uint64_t *sizes = allocate(job->vertices, sizeof *sizes);
    if (!sizes)
        return false;
    uint64_t groups = 0, largest = 0;
    for (size_t k = 0; k < job->entries.count; k++) {
        uint64_t size = ++sizes[job->entries.integers[k]];
        groups += size == 1;
        largest = size > largest ? size : largest;
    }
    free(sizes);
    report_integer(job->report, key, groups);
    report_integer(job->report, "largest", largest);
    return true;
}

bool analyse_components(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    return job_takes_result(job, gn_components(&job->result, job->matrix)) &&
           report_groups(job, "components") && job_write_result(job, "component", CELL_VERTEX);
}

bool analyse_communities(GraphJob *job) {
    uint64_t iterations = 0, most = job->request->label_iterations;
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_label_propagation(&job->result, &iterations, job->matrix, most)))
        return false;
    report_iterations(job->report, iterations, most);
    return report_groups(job, "communities") && job_write_result(job, "community", CELL_VERTEX);
}

// ---- grapnel triangles, clustering, kcore and ktruss

bool analyse_triangles(GraphJob *job) {
    uint64_t count = 0;
    enter_stage(&job->clock, COMPUTING);
    if (!succeeds(gn_triangle_count(&count, job->matrix)))
        return false;
    report_integer(job->report, "triangles", count);
    return true;
}

bool analyse_clustering(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_clustering_coefficient(&job->result, job->matrix)))
        return false;
    double sum = entries_real_sum(&job->entries);
    report_real(job->report, "average_coefficient", job->vertices > 0 ? sum / (double)job->vertices : 0);
    return job_write_result(job, "coefficient", CELL_DOUBLE);
}

bool analyse_kcore(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_kcore(&job->result, job->matrix)))
        return false;
    int64_t highest = 0, members = 0;
    for (size_t k = 0; k < job->entries.count; k++) {
        int64_t core = job->entries.integers[k];
        if (core > highest) {
            highest = core;
            members = 0;
        }
        members += core == highest;
    }
    report_integer(job->report, "max_core", highest);
    report_integer(job->report, "core_vertices", members);
    return job_write_result(job, "core", CELL_INTEGER);
}

// A vertex belongs to the truss if it has an edge there.
static bool report_truss_vertices(GraphJob *job, GrB_Matrix truss) {
    GrB_Index count = 0;
    bool done =
        succeeds(GrB_Vector_new(&job->result, GrB_INT64, job->vertices)) &&
        succeeds(GrB_Matrix_reduce_Monoid(job->result, NULL, NULL, GrB_MAX_MONOID_INT64, truss, NULL)) &&
        succeeds(GrB_Vector_nvals(&count, job->result));
    report_integer(job->report, "truss_vertices", count);
    return done;
}

// Writes each edge once, from the upper triangle, which is all that is left of the truss afterwards.
static bool write_truss(GraphJob *job, GrB_Matrix truss, GrB_Index edges) {
    GrB_Index *sources = allocate(3 * edges, sizeof *sources);
    if (!sources)
        return false;
    GrB_Index *targets = sources + edges;
    int64_t *triangles = (int64_t *)targets + edges;
    bool done = succeeds(GrB_Matrix_select_INT64(truss, NULL, NULL, GrB_TRIU, truss, 1, NULL)) &&
                succeeds(GrB_Matrix_extractTuples_INT64(sources, targets, triangles, &edges, truss)) &&
                job_write_table(job, &(ResultTable){edges,
                                                    {{"source", CELL_VERTEX, sources},
                                                     {"target", CELL_VERTEX, targets},
                                                     {"triangles", CELL_INTEGER, triangles}}});
    free(sources);
    return done;
}

bool analyse_ktruss(GraphJob *job) {
    GrB_Matrix truss = NULL;
    GrB_Index entries = 0;
    enter_stage(&job->clock, COMPUTING);
    bool done = succeeds(gn_ktruss(&truss, job->matrix, job->request->k)) &&
                succeeds(GrB_Matrix_wait(truss, GrB_MATERIALIZE)) &&
                succeeds(GrB_Matrix_nvals(&entries, truss));
    enter_stage(&job->clock, SUMMING_UP);
    report_integer(job->report, "k", job->request->k);
    report_integer(job->report, "truss_edges", entries / 2);
    done = done && report_truss_vertices(job, truss) &&
           (!job->request->output || write_truss(job, truss, entries / 2));
    GrB_Matrix_free(&truss);
    return done;
}
