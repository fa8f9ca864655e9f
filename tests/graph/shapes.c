#include "graph/shapes.h"

#include "differential/context.h"

typedef struct {
    Link *links;
    size_t count, capacity;
    Dice dice;
} Sketch;

static void add(Sketch *sketch, size_t from, size_t to) {
    if (sketch->count == sketch->capacity) {
        sketch->capacity *= 2;
        Link *links = realloc(sketch->links, sketch->capacity * sizeof(Link));
        if (!links)
            abort();
        sketch->links = links;
    }
    sketch->links[sketch->count++] = (Link){from, to, 0};
}

static void draw_skewed(Sketch *sketch, size_t n) {
    for (size_t k = 0; k < 5 * n; k++) {
        size_t hub =
            dice_below(&sketch->dice, 1 + dice_below(&sketch->dice, 1 + dice_below(&sketch->dice, n)));
        size_t other = k % 32 == 0 ? hub : dice_below(&sketch->dice, n);
        add(sketch, k % 4 ? hub : other, k % 4 ? other : hub);
    }
}

static void draw_scattered(Sketch *sketch, size_t n) {
    for (size_t k = 0; k < 3 * n / 5; k++) {
        size_t from = dice_below(&sketch->dice, n);
        add(sketch, from, dice_below(&sketch->dice, n));
    }
}

static void draw_clusters(Sketch *sketch, size_t n) {
    enum { MEMBERS = 12 };
    for (size_t v = 0; v < n; v++) {
        size_t first = v - v % MEMBERS;
        for (size_t w = first; w < first + MEMBERS && w < n; w++)
            if (dice_percent(&sketch->dice, 60 - 13 * (unsigned)(v / MEMBERS % 4)))
                add(sketch, v, w);
        if (v % 4 == 0)
            add(sketch, v, dice_below(&sketch->dice, n));
    }
}

static void draw_star(Sketch *sketch, size_t n) {
    for (size_t leaf = 1; leaf < n; leaf++) {
        add(sketch, 0, leaf);
        add(sketch, leaf, leaf % 2 ? 0 : leaf);
    }
}

static void draw_path(Sketch *sketch, size_t n) {
    size_t *order = zeroed(n, sizeof(size_t));
    for (size_t v = 1; v < n; v++) {
        size_t place = 1 + dice_below(&sketch->dice, v);
        order[v] = order[place];
        order[place] = v;
    }
    for (size_t k = 1; k < n; k++)
        add(sketch, order[k - 1], order[k]);
    free(order);
}

static void draw_grid(Sketch *sketch, size_t n) {
    size_t width = (size_t)sqrt((double)n);
    for (size_t v = 0; v < n; v++) {
        if ((v + 1) % width != 0 && v + 1 < n)
            add(sketch, v, v + 1);
        if (v + width < n)
            add(sketch, v, v + width);
    }
}

static void draw_clique(Sketch *sketch, size_t n) {
    for (size_t v = 0; v < n; v++)
        for (size_t w = 0; w <= v; w++)
            add(sketch, v, w);
}

static uint64_t hash_of(size_t a, size_t b) {
    return dice_bits(&(Dice){context_seed() << 48 ^ a << 24 ^ b});
}

// A signed weight adds potential(from) - potential(to), which cancels around any cycle.
static double weight_of(Blueprint blueprint, Link link) {
    bool swaps = blueprint.direction != DIRECTED && link.from > link.to;
    uint64_t bits = swaps ? hash_of(link.to, link.from) : hash_of(link.from, link.to);
    switch (blueprint.weights) {
    case WEIGHTS_ISO: return blueprint.type == GrB_BOOL ? 1 : 3;
    case WEIGHTS_WHOLE: return (double)(1 + bits % 255);
    case WEIGHTS_BITS: return (double)(bits % 2);
    case WEIGHTS_SPREAD: return ldexp(1 + (double)(bits >> 41) * 0x1p-23, (int)(bits % 40) - 20);
    case WEIGHTS_INFINITE: return bits % 3 == 0 ? INFINITY : (double)(bits % 100);
    case WEIGHTS_SIGNED:
        return (double)(bits % 8 + hash_of(link.from, 0) % 100) - (double)(hash_of(link.to, 0) % 100);
    default: return 0;
    }
}

Link *shape_links(size_t *count, Blueprint blueprint) {
    static void (*const draw[SHAPES])(Sketch *, size_t) = {
        [SKEWED] = draw_skewed, [SCATTERED] = draw_scattered, [CLUSTERS] = draw_clusters, [STAR] = draw_star,
        [PATH] = draw_path,     [GRID] = draw_grid,           [CLIQUE] = draw_clique};
    Sketch sketch = {zeroed(1, sizeof(Link)), 0, 1, {hash_of(blueprint.shape, blueprint.size)}};
    if (draw[blueprint.shape])
        draw[blueprint.shape](&sketch,
                              blueprint.size - (blueprint.shape == CLIQUE ? 0 : blueprint.size / 10));
    for (size_t k = 0; k < sketch.count; k++)
        sketch.links[k].weight = weight_of(blueprint, sketch.links[k]);
    *count = sketch.count;
    return sketch.links;
}
