// This entry pushes a vector with push.c, unless the vector turns out to have far more edges than expected.
#include "algo/mxv/push.h"

// On the device, fewer edges than this take less time than asking how many there are.
enum { EDGES_PER_ROUND_TRIP = 1 << 20 };

// The dispatcher assumed rows of average length, and a search's early frontiers are all hubs. Their rows are
// about as long as the geometric mean of the average and the longest.
static bool hands_back(Scope *scope, const Request *request, const Storage *matrix) {
    const Storage *u = &request->b;
    double expected = mxv_expected_edges(request), surprising = 2 * expected + EDGES_PER_ROUND_TRIP;
    if (request->measured_work || storage_is_dense(u) ||
        sqrt(expected * (double)u->entries * (double)longest_row(scope, matrix)) <= surprising)
        return false;
    uint64_t edges = push_count_edges(scope, matrix, u);
    if ((double)edges > surprising)
        scope->measured_work = edges;
    return (double)edges > surprising;
}

// A full vector often reaches every index. The sums are then in order, and what follows is quicker if it
// knows.
static Storage dense_if_all_reached(Scope *scope, Storage w) {
    if (w.entries == w.column_count)
        operand_count(scope, &w);
    if (!w.uncounted && w.entries == w.column_count) {
        w.format = FORMAT_DENSE;
        w.offsets = w.columns = NULL;
    }
    return w;
}

// Searching the frontier for each edge stands in for its entries in the mask.
static Storage push_under_lagging_mask(Scope *scope, const Request *request, const Storage *matrix) {
    MaskOperand mask = request->mask;
    Scatter scatter;
    bool scatters = push_searches_mask(&request->b, mxv_expected_edges(request)) &&
                    scatter_take(scope, &mask.storage, &request->b, &scatter);
    mask.storage = scatters ? scatter.cells : operand_snapshot(scope, mask.storage.owner);
    Storage w = push_on_device(scope, request, matrix, mask, scatters ? &scatter : NULL);
    if (scatters)
        scatter_finish(scope, &scatter);
    return w;
}

static Result run(Scope *scope, const Request *request) {
    Storage matrix = mxv_matrix(scope, request, PUSH);
    if (scope_failed(scope) || hands_back(scope, request, &matrix))
        return result_of(mxv_empty_result(request));
    const MaskOperand *mask = &request->mask;
    if (mask->complement && mask->structural && mask->storage.owner)
        mask->storage.owner->masks_a_push = true;
    if (mask->storage.expression)
        return masked_result_of(push_under_lagging_mask(scope, request, &matrix));
    bool searches = !mask->complement && push_searches_mask(&mask->storage, mxv_expected_edges(request));
    Storage w =
        push_on_device(scope, request, &matrix, searches ? *mask : mxv_dense_mask(scope, request), NULL);
    return masked_result_of(storage_is_full(&request->b) ? dense_if_all_reached(scope, w) : w);
}

static bool accepts(const Request *request) {
    return mxv_can_go(request, PUSH) && mxv_fits_dense(request, mxv_outer_size(request)) &&
           push_has_sums(request);
}

// The host's push takes more passes, and clears its sums.
static Cost cost(const Request *request) {
    Cost work = mxv_push_cost(request);
    bool is_dense = storage_is_dense(&request->b);
    work.bytes = mxv_expected_edges(request) * (double)mxv_bytes_per_entry(request, &request->a) +
                 (double)mxv_outer_size(request) / 8 + (is_dense ? 3 * (double)request->b.column_count : 0);
    work.launches = is_dense ? 4 : 2;
    work.waits = is_dense && request->b.uncounted;
    return work;
}

const Implementation mxv_push_opencl = {
    .name = "mxv_push_opencl",
    .description = "Push along the edges of a sparse vector, with atomics",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .takes_scatter = true,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
