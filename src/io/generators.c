// Undirected graphs of 2^scale vertices, with no self-loops and with whole weights from 1 to 255.
// Every random number is a hash of the seed and a counter, so the graph is the same on any number of threads.
#include "io/generators.h"

#include "io/failure.h"
#include "io/text.h"

#include <unistd.h>

#define PREFIX "gen:"
enum { MAX_SCALE = 30, EDGES_PER_VERTEX = 16, MAX_WEIGHT = 255, GRID_PERCENT_REMOVED = 35 };

typedef struct {
    unsigned scale;
    uint64_t edge_key;
    uint64_t weight_key;
    uint64_t shuffle_key;
} graph_recipe;

typedef struct {
    GrB_Index from;
    GrB_Index to;
} edge;

// Number `counter` of the SplitMix64 sequence that starts at `key` (Steele, Lea and Flood, 2014).
static uint64_t random_bits(uint64_t key, uint64_t counter) {
    uint64_t x = key + (counter + 1) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

static GrB_Index vertex_count(const graph_recipe *recipe) {
    return (GrB_Index)1 << recipe->scale;
}

// Edge k fills entries 2k and 2k + 1. Its weight depends on its ends alone, so repeated edges agree.
static void store_edge(const entry_list *list, const graph_recipe *recipe, size_t k, edge ends) {
    uint64_t pair = ends.from < ends.to ? ends.from << 32 | ends.to : ends.to << 32 | ends.from;
    float *weights = list->weights;
    weights[2 * k] = weights[2 * k + 1] = (float)(1 + random_bits(recipe->weight_key, pair) % MAX_WEIGHT);
    list->rows[2 * k] = list->columns[2 * k + 1] = ends.from;
    list->columns[2 * k] = list->rows[2 * k + 1] = ends.to;
}

// ---- Edges drawn one by one

typedef edge edge_sampler(const graph_recipe *recipe, uint64_t key);

static edge sample_uniform(const graph_recipe *recipe, uint64_t key) {
    GrB_Index mask = vertex_count(recipe) - 1;
    return (edge){key & mask, key >> 32 & mask};
}

// A permutation of the vertices: adding, multiplying by an odd number and x ^= x >> k are each one-to-one.
static GrB_Index shuffled(const graph_recipe *recipe, GrB_Index vertex) {
    for (uint64_t round = 0; round < 3; round++) {
        uint64_t bits = random_bits(recipe->shuffle_key, round);
        vertex = (vertex + (bits >> 32)) * (bits | 1) & (vertex_count(recipe) - 1);
        vertex ^= vertex >> (recipe->scale + 1) / 2;
    }
    return vertex;
}

// Graph500: at each level choose a quadrant with chances 0.57, 0.19, 0.19 and 0.05, from 16 random bits.
static edge sample_kronecker(const graph_recipe *recipe, uint64_t key) {
    enum { SECOND_FROM = 65536 * 57 / 100, THIRD_FROM = 65536 * 76 / 100, FOURTH_FROM = 65536 * 95 / 100 };
    edge ends = {0, 0};
    for (unsigned level = 0; level < recipe->scale; level += 4) {
        uint64_t bits = random_bits(key, level);
        for (int part = 0; part < 4; part++, bits >>= 16) {
            uint16_t draw = (uint16_t)bits;
            int quadrant = (draw >= SECOND_FROM) + (draw >= THIRD_FROM) + (draw >= FOURTH_FROM);
            ends.from = ends.from << 1 | (GrB_Index)(quadrant >> 1);
            ends.to = ends.to << 1 | (GrB_Index)(quadrant & 1);
        }
    }
    // Levels are alike and independent, so those beyond the scale can be cut off.
    GrB_Index mask = vertex_count(recipe) - 1;
    return (edge){shuffled(recipe, ends.from & mask), shuffled(recipe, ends.to & mask)};
}

// A self-loop is drawn again. Repeated edges merge when the matrix is built.
static void draw_edges(entry_list *list, const graph_recipe *recipe, edge_sampler *sample) {
    size_t count = list->capacity / 2;
#pragma omp parallel for schedule(static) if (count > 1 << 16)
    for (size_t k = 0; k < count; k++) {
        edge ends = {0, 0};
        for (uint64_t counter = k; ends.from == ends.to; counter += count)
            ends = sample(recipe, random_bits(recipe->edge_key, counter));
        store_edge(list, recipe, k, ends);
    }
    list->count = 2 * count;
}

static void make_kronecker(entry_list *list, const graph_recipe *recipe) {
    draw_edges(list, recipe, sample_kronecker);
}

static void make_uniform(entry_list *list, const graph_recipe *recipe) {
    draw_edges(list, recipe, sample_uniform);
}

// ---- The grid, numbered row by row. It is square, or twice as wide as high.

// Counts the edges that lead right and down from a range of vertices. Given a list, stores them from `first`.
static size_t walk_grid(const entry_list *list, const graph_recipe *recipe, GrB_Index begin, GrB_Index end,
                        size_t first) {
    GrB_Index width = (GrB_Index)1 << (recipe->scale + 1) / 2;
    size_t count = 0;
    for (uint64_t slot = 2 * begin; slot < 2 * end; slot++) {
        bool leads_down = slot % 2;
        edge ends = {slot / 2, slot / 2 + (leads_down ? width : 1)};
        bool is_inside = leads_down ? ends.to < vertex_count(recipe) : (ends.to & (width - 1)) != 0;
        if (!is_inside || random_bits(recipe->edge_key, slot) % 100 < GRID_PERCENT_REMOVED)
            continue;
        if (list)
            store_edge(list, recipe, first + count, ends);
        count++;
    }
    return count;
}

static void make_grid(entry_list *list, const graph_recipe *recipe) {
    enum { BANDS = 256 };
    GrB_Index n = vertex_count(recipe);
    size_t starts[BANDS + 1] = {0};
#pragma omp parallel for schedule(static) if (n > 1 << 16)
    for (size_t band = 0; band < BANDS; band++)
        starts[band + 1] = walk_grid(NULL, recipe, n * band / BANDS, n * (band + 1) / BANDS, 0);
    for (size_t band = 0; band < BANDS; band++)
        starts[band + 1] += starts[band];
#pragma omp parallel for schedule(static) if (n > 1 << 16)
    for (size_t band = 0; band < BANDS; band++)
        walk_grid(list, recipe, n * band / BANDS, n * (band + 1) / BANDS, starts[band]);
    list->count = 2 * starts[BANDS];
}

// ---- Choosing one

typedef struct {
    const char *prefix;
    size_t most_edges_per_vertex;
    void (*make)(entry_list *list, const graph_recipe *recipe);
} generator;

static const generator generators[] = {{PREFIX "kron:", EDGES_PER_VERTEX, make_kronecker},
                                       {PREFIX "urand:", EDGES_PER_VERTEX, make_uniform},
                                       {PREFIX "grid:", 2, make_grid}};

bool generator_is_named(const char *argument) {
    return strncmp(argument, PREFIX, strlen(PREFIX)) == 0;
}

static const generator *take_generator(text_span *argument) {
    for (size_t k = 0; k < sizeof generators / sizeof *generators; k++)
        if (text_take_prefix(argument, generators[k].prefix))
            return &generators[k];
    return NULL;
}

// Linux grants more memory than it has, and kills the process that touches it, so ask beforehand.
static GrB_Info reserve_within_memory(entry_list *list, size_t entries, input_place place) {
    enum { BYTES_PER_ENTRY = 28 }; // 20 in the list, and 8 in the matrix
    double needed = (double)entries * BYTES_PER_ENTRY;
    double present = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if ((present > 0 && needed > present) || !entry_list_reserve(list, entries))
        return IO_FAIL(GrB_OUT_OF_MEMORY, place, "out of memory: this graph needs at least %.0f MiB",
                       needed / (1 << 20));
    return GrB_SUCCESS;
}

GrB_Info generator_run(entry_list *list, const char *argument, uint64_t seed) {
    *list = (entry_list){.type = WEIGHT_FP32, .is_symmetric = true};
    input_place place = whole_input(argument);
    text_span rest = text_of(argument);
    const generator *kind = take_generator(&rest);
    if (!kind)
        return IO_REFUSE(place, "the generators are gen:kron:SCALE, gen:urand:SCALE and gen:grid:SCALE");
    uint64_t scale = 0;
    if (text_to_natural(&scale, rest) != NUMBER_OK || scale < 1 || scale > MAX_SCALE)
        return IO_REFUSE(place, "SCALE, for 2^SCALE vertices, must be a whole number from 1 to %d",
                         MAX_SCALE);

    graph_recipe recipe = {(unsigned)scale, random_bits(seed, 0), random_bits(seed, 1), random_bits(seed, 2)};
    list->row_count = list->column_count = vertex_count(&recipe);
    GrB_Info status = reserve_within_memory(list, 2 * kind->most_edges_per_vertex * list->row_count, place);
    if (status == GrB_SUCCESS)
        kind->make(list, &recipe);
    return status;
}
