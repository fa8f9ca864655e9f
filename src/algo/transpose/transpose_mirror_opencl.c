// A matrix with a symmetric pattern has that pattern in common with its transpose, so only the values move:
// each entry looks up its mirror image. That beats a sort where rows are short and the two entries lie near
// each other, as in a mesh. A sample tells whether it is worth a try, and the look-ups themselves prove the
// symmetry. If either fails, the request is handed back.
#include "algo/merge/path.h"
#include "algo/transpose/transpose.h"
#include "core/task/host.h"

extern const KernelFile mirror_cl;

// A sort takes about as long as reading this many sectors from the cache for each entry. The cache is taken
// to hold what lies within this many positions.
enum { SECTORS_PER_SORT = 5, NEAR_POSITIONS = 1 << 20 };

static bool accepts(const Request *request) {
    const Storage *a = &request->a;
    return !request->measured_work && a->format == FORMAT_CSR && a->row_count == a->column_count &&
           !a->rows && !a->unsorted && a->offsets->element_size == sizeof(uint32_t) &&
           a->columns->element_size == sizeof(uint32_t);
}

static bool is_promising(Scope *scope, const Recipe *recipe, const Storage *a) {
    uint64_t samples = recipe_group_size(recipe), limit = SECTORS_PER_SORT * samples;
    Buffer *sectors = scope_buffer(scope, samples, sizeof(uint32_t));
    LAUNCH(scope, recipe, "sample_mirrors", 1, writes(sectors), pattern_of(a), number(a->entries),
           number(NEAR_POSITIONS), number(limit + 1));
    return host_sum(scope, sectors) <= limit;
}

static Result hand_back(Scope *scope, const Request *request) {
    scope->measured_work = request->a.entries;
    return (Result){0};
}

static Result run(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    Path path = path_through(scope, a, NULL, (Rule){0});
    Recipe recipe = path_recipe(&path, &mirror_cl, false);
    recipe_element(&recipe, "element_t", a->iso ? sizeof(uint32_t) : a->type->size);
    if (!is_promising(scope, &recipe, a))
        return hand_back(scope, request);
    Buffer *values = a->iso ? NULL : scope_buffer(scope, a->entries, a->type->size);
    LAUNCH(scope, &recipe, "take_mirrors", path.spans, writes(values), writes(path.counts),
           PATH_ARGUMENTS(&path), reads(a->iso ? NULL : a->values));
    if (host_sum(scope, path.counts) > 0) {
        scope_unpin(scope, values);
        return hand_back(scope, request);
    }
    Storage result = *a;
    result.values = a->iso ? a->values : values;
    return result_of(result);
}

// This is next to a sort's cost, since the request may come to that. Long rows take too long to search, and a
// small matrix cannot repay the sample.
static Cost cost(const Request *request) {
    enum { LONGEST_MEAN_ROW = 8, FEWEST_ENTRIES = 1 << 21 };
    const Storage *a = &request->a;
    Cost sort = transpose_sort_cost(request);
    sort.launches += a->entries >= FEWEST_ENTRIES && a->entries / LONGEST_MEAN_ROW <= a->row_count ? -1 : 1;
    return sort;
}

const Implementation transpose_mirror_opencl = {
    .name = "transpose_mirror_opencl",
    .description = "Moves only the values, where the pattern proves to be symmetric",
    .operation = OPERATION_TRANSPOSE,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
