// These functions size the batches, and launch their waves.
#include "algo/centrality/waves.h"

#include "algo/centrality/wave.h"
#include "algo/primitives/primitives.h"

extern const KernelFile waves_cl, distances_cl;

// The host enqueues between so many waves before it reads one back.
enum { LEAST_WAVES = 4, MOST_WAVES = 64 };

enum { CELL_LIMIT = INT32_MAX };

bool waves_accept(const Request *request) {
    return !centrality_parameters(request)->by_length || !opencl_device() ||
           opencl_device()->has_int64_atomics;
}

// A wide batch fills the device and shares each launch among many searches. But a launch must stay short, and
// the cells must fit in part of the memory. No array has over 16 bytes for a cell.
static uint64_t choose_width(const Searches *s, uint64_t cell_searches, uint64_t cell_bytes) {
    enum { CELLS_PER_ITEM = 512, EDGES_PER_CELL = 64, SHARE_OF_MEMORY = 3, WIDEST_ELEMENT = 16 };
    const DeviceDescription *device = opencl_device();
    uint64_t cells = (uint64_t)device->info.compute_units * device_tuning()->frontier_items * CELLS_PER_ITEM;
    uint64_t useful = cells / greater(s->vertices, s->out.entries / EDGES_PER_CELL) / CELLS_PER_WORD;
    uint64_t room = lesser(device->info.memory_bytes / SHARE_OF_MEMORY / (cell_bytes + sizeof(uint32_t)),
                           lesser(device->max_buffer_bytes / WIDEST_ELEMENT, CELL_LIMIT));
    uint64_t width = lesser(greater(useful, 1) * CELLS_PER_WORD, room / s->vertices);
    return greater(1, lesser(width, divide_up(s->source_count, cell_searches)));
}

Waves waves_prepare(Scope *scope, const Request *request, const Searches *s, uint64_t cell_searches,
                    uint64_t cell_bytes) {
    Waves w = {.request = request, .searches = s, .recipe = {.file = &waves_cl}};
    recipe_number(&w.recipe, "LIGHT_EDGES", device_tuning()->piece_edges);
    w.width = choose_width(s, cell_searches, cell_bytes);
    w.batch_size = w.width * cell_searches;
    w.cell_count = w.width * s->vertices;
    // Fewer groups make a thin wave cheaper.
    uint64_t items = greater(w.cell_count, s->out.entries);
    w.groups = searches_may_be_deep(&s->out) ? groups_for_sum(items) : groups_for(items);
    // Waves that are kept visit each cell once, so there are no more of them than a path has vertices.
    w.slots = scope_buffer(scope, lesser(s->vertices, s->out.entries) + MOST_WAVES + 2, sizeof(Wave));
    w.awake = zeroed_buffer(scope, divide_up(w.cell_count, CELLS_PER_WORD), sizeof(uint32_t));
    w.words = scope_buffer(scope, divide_up(w.cell_count, CELLS_PER_WORD), sizeof(uint32_t));
    w.cells = scope_buffer(scope, w.cell_count, sizeof(uint32_t));
    w.touched = zeroed_buffer(scope, s->vertices, sizeof(uint32_t));
    fill(scope, s->result.values, &(double){0});
    return w;
}

bool waves_next_batch(Scope *scope, Waves *w) {
    w->first_source += w->count;
    w->count = lesser(w->batch_size, w->searches->source_count - w->first_source);
    return w->count > 0 && !w->is_abandoned && searches_go_on(scope, w->searches, w->first_source);
}

Recipe waves_recipe(const KernelFile *file) {
    Recipe recipe = {.file = file};
    recipe_number(&recipe, "TEAM_SIZE",
                  (uint32_t)lesser(2 * (uint64_t)device_tuning()->team_size, recipe_group_size(&recipe)));
    return recipe;
}

void waves_launch(Scope *scope, const Waves *w, const Recipe *recipe, const char *kernel,
                  const Argument *arguments) {
    enum { COMMON_ARGUMENTS = 19, OWN_ARGUMENTS = 8 };
    if (scope_failed(scope) || w->is_abandoned)
        return;
    const Searches *s = w->searches;
    Argument all[COMMON_ARGUMENTS + OWN_ARGUMENTS] = {number(w->number),
                                                      number(w->slots->count),
                                                      number(w->width),
                                                      number(s->vertices),
                                                      number(w->keeps_lists),
                                                      writes(w->slots),
                                                      writes(w->awake),
                                                      writes(w->words),
                                                      writes(w->cells),
                                                      writes(w->touched),
                                                      reads(s->sources),
                                                      number(w->first_source),
                                                      number(w->count),
                                                      reads_indices(s->out.offsets),
                                                      reads_indices(s->out.columns),
                                                      reads(searches_lengths(s, &s->out)),
                                                      reads_indices(s->in.offsets),
                                                      reads_indices(s->in.columns),
                                                      reads(searches_lengths(s, &s->in))};
    for (size_t k = 0; arguments && arguments[k].kind != ARGUMENT_END; k++)
        all[COMMON_ARGUMENTS + k] = arguments[k];
    launch(scope, recipe, kernel, w->groups, all);
}

void waves_start(Scope *scope, Waves *w, const Recipe *recipe, const char *kernel,
                 const Argument *arguments) {
    w->number = 0;
    waves_launch(scope, w, &w->recipe, "rewind_waves", NULL);
    waves_launch(scope, w, recipe, kernel, arguments);
    waves_launch(scope, w, &w->recipe, "collect", NULL);
}

// A graph that is far deeper than a map may be faster on the host, so the first batch hands the request back.
static bool hands_back(Scope *scope, Waves *w) {
    enum { ALWAYS_AFFORDABLE = 4096, TIMES_A_MAP = 32 };
    double expected = ALWAYS_AFFORDABLE + TIMES_A_MAP * sqrt((double)w->searches->vertices);
    if (w->first_source == 0 && w->request->measured_work == 0 && (double)w->number > expected) {
        scope->measured_work = w->searches->vertices;
        w->is_abandoned = true;
    }
    return w->is_abandoned;
}

void waves_run(Scope *scope, Waves *w, const Recipe *recipe, const Argument *arguments) {
    waves_start(scope, w, recipe, "start", arguments);
    Wave latest = {.words = 1};
    while (latest.words > 0 && !hands_back(scope, w) && searches_go_on(scope, w->searches, w->first_source)) {
        uint64_t end = w->number + lesser(greater(w->number / 4, LEAST_WAVES), MOST_WAVES);
        while (w->number < end) {
            waves_launch(scope, w, recipe, "advance", arguments);
            w->number++;
            waves_launch(scope, w, &w->recipe, "collect", NULL);
        }
        host_peek(scope, w->slots, w->number % w->slots->count, &latest);
    }
}

// The horizon keeps about the pace of a search along each vertex's shortest edges.
void waves_find_distances(Scope *scope, Waves *w, Buffer *distances) {
    const Searches *s = w->searches;
    double pace = 2 * s->wanted->mean_length / fmax(1, (double)s->out.entries / (double)s->vertices);
    uint64_t pace_bits = 0;
    memcpy(&pace_bits, &pace, sizeof pace);
    Recipe recipe = waves_recipe(&distances_cl);
    w->keeps_lists = false;
    waves_run(scope, w, &recipe, (Argument[]){writes(distances), number(pace_bits), ARGUMENTS_END});
}
