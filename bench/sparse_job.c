#include "sparse_job.h"

#include "device_memory.h"

enum { SAMPLE_ROWS = 4096 };
// Of the sum of an entry's magnitudes: fp32 sums differ with their order.
static const double SUM_TOLERANCE = 1e-4;

typedef struct {
    double sum;
    float magnitude;
    uint32_t stamp; // the entry is present if this is the row's
} Cell;

struct RowSums {
    Cell *cells;
    uint32_t stamp, count;
};

void add_term(RowSums *sums, uint32_t column, double term) {
    Cell *cell = &sums->cells[column];
    if (cell->stamp != sums->stamp) {
        *cell = (Cell){.stamp = sums->stamp};
        sums->count++;
    }
    cell->sum += term;
    cell->magnitude += (float)fabs(term);
}

static bool row_matches(const RowSums *sums, const Csr *C, uint32_t row, uint32_t columns) {
    if (csr_row_length(C, row) != sums->count || C->offsets[row + 1] > C->entries)
        return false;
    for (uint32_t k = C->offsets[row]; k < C->offsets[row + 1]; k++) {
        if (C->columns[k] >= columns || (k > C->offsets[row] && C->columns[k] <= C->columns[k - 1]))
            return false;
        const Cell *cell = &sums->cells[C->columns[k]];
        if (cell->stamp != sums->stamp || isnan(C->values[k]) ||
            fabs(C->values[k] - cell->sum) > SUM_TOLERANCE * cell->magnitude)
            return false;
    }
    return true;
}

typedef struct {
    uint32_t first, step, count;
} Sample;

// Evenly spaced, and through the graph's longest row, which tends to take a path of its own.
static Sample choose_sample(const SparseJob *job) {
    uint32_t longest = 0, step = job->rows / SAMPLE_ROWS | 1;
    for (uint32_t i = 0; i < job->graph->size; i++)
        if (csr_row_length(job->graph, i) > csr_row_length(job->graph, longest))
            longest = i;
    uint32_t first = longest % step;
    return (Sample){first, step, (job->rows - first + step - 1) / step};
}

// C has either all the rows or only those of the sample.
static void expect_sample(const Csr *C, const SparseJob *job, Sample sample, GrB_Index entries) {
    uint32_t wrong = 0, first = job->rows;
#pragma omp parallel reduction(+ : wrong) reduction(min : first)
    {
        Cell *cells = allocate(job->columns, sizeof(Cell));
#pragma omp for schedule(dynamic)
        for (uint32_t s = 0; s < sample.count; s++) {
            uint32_t row = sample.first + s * sample.step;
            RowSums sums = {.cells = cells, .stamp = s + 1};
            job->solve_row(&sums, job, row);
            if (!row_matches(&sums, C, C->size == job->rows ? row : s, job->columns)) {
                wrong++;
                first = row < first ? row : first;
            }
        }
        free(cells);
    }
    if (expect(wrong == 0, "%u of %u sampled rows are wrong, from row %u on", wrong, sample.count, first) &&
        expect(*job->entries == 0 || *job->entries == entries,
               "%" PRIu64 " entries, where an earlier answer has %" PRIu64, entries, *job->entries))
        *job->entries = entries;
}

void expect_sparse_result(const Csr *C, const SparseJob *job) {
    expect_sample(C, job, choose_sample(job), C->entries);
}

// Only the sample is brought to the host: all of a large result would take seconds.
static void expect_result(const SparseCall *call) {
    const Library *grb = call->grb;
    const SparseJob *job = call->job;
    Sample sample = choose_sample(job);
    GrB_Index *rows = allocate(sample.count, sizeof(GrB_Index)), entries = 0;
    for (uint32_t s = 0; s < sample.count; s++)
        rows[s] = sample.first + s * sample.step;
    GrB_Matrix part = NULL;
    CHECK(grb->Matrix_nvals(&entries, call->C));
    CHECK(grb->Matrix_new(&part, grb->FP32, sample.count, job->columns));
    CHECK(grb->Matrix_extract(part, NULL, NULL, call->C, rows, sample.count, grb->ALL, job->columns, NULL));
    CHECK(grb->Matrix_wait(part, GrB_MATERIALIZE));
    Csr host = csr_from_matrix(grb, part);
    if (!first_failure())
        expect_sample(&host, job, sample, entries);
    csr_free(&host);
    grb->Matrix_free(&part);
    free(rows);
}

static void reset(void *state) {
    SparseCall *call = state;
    const Library *grb = call->grb;
    CHECK(grb->Matrix_free(&call->C));
    if (call->job->renews_a) {
        GrB_Matrix used = call->A;
        CHECK(grb->Matrix_dup(&call->A, used));
        CHECK(grb->Matrix_free(&used));
    }
    if (call->initial)
        CHECK(grb->Matrix_dup(&call->C, call->initial));
    else
        CHECK(grb->Matrix_new(&call->C, call->type, call->job->rows, call->job->columns));
    CHECK(grb->Matrix_wait(call->C, GrB_MATERIALIZE));
}

void sort_result(SparseCall *call) {
    if (library_is_grapnel(call->grb))
        CHECK(gn_matrix_convert(call->C, GN_FORMAT_CSR, NULL));
}

static void run(void *state) {
    SparseCall *call = state;
    call->job->run(call);
    CHECK(call->grb->Matrix_wait(call->C, GrB_MATERIALIZE));
}

static uint64_t bytes_as_csr(GrB_Matrix A, size_t value_size) {
    if (!A)
        return 0;
    GrB_Index rows = 0, entries = 0;
    CHECK(GrB_Matrix_nrows(&rows, A));
    CHECK(GrB_Matrix_nvals(&entries, A));
    return csr_bytes(&(Csr){.size = (uint32_t)rows, .entries = (uint32_t)entries}, value_size);
}

// Only the pattern of a mask counts.
static void count_bytes(Timing *timing, const SparseCall *call) {
    uint64_t operands = bytes_as_csr(call->A ? call->A : call->graph, sizeof(float)) +
                        bytes_as_csr(call->B, sizeof(float)) + bytes_as_csr(call->mask, 0) +
                        bytes_as_csr(call->initial == call->A ? NULL : call->initial, sizeof(float));
    timing->least_bytes =
        (call->job->read_bytes ? call->job->read_bytes : operands) + bytes_as_csr(call->C, sizeof(float));
    timing->result_bytes = bytes_on_device(call->C);
}

static Timing time_graphblas(const Trial *trial, const void *job) {
    const Library *grb = trial->grb;
    SparseCall call = {.grb = grb, .job = job, .graph = trial->A, .type = grb->FP32};
    if (call.job->prepare)
        call.job->prepare(&call);
    GrB_Matrix *operands[] = {&call.A, &call.B, &call.mask};
    for (size_t i = 0; i < sizeof operands / sizeof operands[0]; i++)
        if (*operands[i])
            CHECK(grb->Matrix_wait(*operands[i], GrB_MATERIALIZE));
    Timing timing = measure(budget_share(trial->budget, 2), reset, run, &call);
    if (call.job->has_floor && library_is_grapnel(grb))
        count_bytes(&timing, &call);
    expect_result(&call);
    for (size_t i = 0; i < sizeof operands / sizeof operands[0]; i++)
        grb->Matrix_free(operands[i]);
    grb->Matrix_free(&call.C);
    grb->Vector_free(&call.u);
    grb->Scalar_free(&call.scalar);
    return timing;
}

void compare_sparse(const Arena *arena, SparseJob job) {
    GrB_Index entries = 0;
    job.rows = job.rows ? job.rows : arena->graph.size;
    job.columns = job.columns ? job.columns : arena->graph.size;
    job.graph = &arena->graph;
    job.seed = arena->options->seed;
    job.entries = &entries;
    compare(arena, &job,
            (Contestants){.grapnel = time_graphblas,
                          .suitesparse = time_graphblas,
                          .cusparse = job.cusparse,
                          .cuda = job.cuda});
}
