// 2^scale rows with whole weights from 1 to 255. A row draws some columns, each a pure function of the seed,
// the row and the draw's number. They are then sorted, and repeats merge.
#include "generators.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "random.h"

// At the greatest scale the stencil's draws still number under 2^31.
enum { LEAST_SCALE = 3, GREATEST_SCALE = 26, MAX_WEIGHT = 255 };

typedef struct {
    unsigned scale;
    uint32_t size;
    uint64_t seed;
} Recipe;

static uint64_t bits_of_draw(const Recipe *recipe, uint32_t row, uint32_t draw) {
    return random_bits(recipe->seed, (uint64_t)row << 32 | draw);
}

// ---- A web crawl: pages are numbered site by site, and most links stay within their site

enum { SMALLEST_SITE = 16, LARGEST_SITE = 1 << 16, MOST_LINKS = 1024 };

// An eighth of the pages have none. For the others, the chance of more than k is (8 / k)^2.
static uint32_t web_draws(const Recipe *recipe, uint32_t page) {
    if (bits_of_draw(recipe, page, MOST_LINKS) % 8 == 0)
        return 0;
    return (uint32_t)fmin(8 / sqrtf(random_fraction(~recipe->seed, page)), MOST_LINKS);
}

// An aligned block of pages is one site with a chance of a quarter, and is otherwise halved.
static uint32_t site_size(const Recipe *recipe, uint32_t page) {
    uint32_t size = recipe->size < LARGEST_SITE ? recipe->size : LARGEST_SITE;
    while (size > SMALLEST_SITE && bits_of_draw(recipe, page & -size, MOST_LINKS + size) % 4 != 0)
        size /= 2;
    return size;
}

// Below `count`, by a power law: the chance of r falls as r^(-2/3).
static uint32_t skewed_rank(uint64_t bits, uint32_t count) {
    double uniform = (double)(bits >> 32) * 0x1p-32;
    return (uint32_t)(uniform * uniform * uniform * count);
}

// Of five links, two go to a nearby page, two to a leading page of the site, and one to any popular page.
static uint32_t web_column(const Recipe *recipe, uint32_t page, uint32_t draw) {
    uint64_t bits = bits_of_draw(recipe, page, draw);
    unsigned kind = (uint32_t)bits % 5;
    if (kind == 0)
        return (skewed_rank(bits, recipe->size) + 1) * 0x9e3779b1u % recipe->size;
    uint32_t size = site_size(recipe, page), home = page & -size;
    if (kind <= 2)
        return home + skewed_rank(bits, size);
    uint32_t distance = 1 + skewed_rank(bits, size / 4);
    return home + (kind == 3 ? page + distance : page - distance) % size;
}

// ---- The 27-point stencil on a box that is as nearly a cube as can be

static uint32_t stencil_draws(const Recipe *recipe, uint32_t cell) {
    (void)recipe, (void)cell;
    return 27;
}

// The draw's three ternary digits are the steps. A step out of the box is not taken, which gives a repeat.
static uint32_t stencil_column(const Recipe *recipe, uint32_t cell, uint32_t draw) {
    for (unsigned axis = 0, shift = 0; axis < 3; axis++, draw /= 3) {
        unsigned bits = (recipe->scale + axis) / 3;
        uint32_t last = (1u << bits) - 1, place = cell >> shift & last;
        if (draw % 3 == 0 && place > 0)
            cell -= 1u << shift;
        else if (draw % 3 == 2 && place < last)
            cell += 1u << shift;
        shift += bits;
    }
    return cell;
}

// ---- One full row, among rows of 8 uniform columns

static bool is_hub(const Recipe *recipe, uint32_t row) {
    return row == recipe->size / 3;
}

static uint32_t hub_draws(const Recipe *recipe, uint32_t row) {
    return is_hub(recipe, row) ? recipe->size : 8;
}

static uint32_t hub_column(const Recipe *recipe, uint32_t row, uint32_t draw) {
    return is_hub(recipe, row) ? draw : (uint32_t)bits_of_draw(recipe, row, draw) % recipe->size;
}

// ---- From draws to a matrix

typedef struct {
    const char *prefix;
    bool is_symmetric;
    uint32_t (*draws)(const Recipe *recipe, uint32_t row);
    uint32_t (*column)(const Recipe *recipe, uint32_t row, uint32_t draw);
} Generator;

static const Generator generators[] = {{"web:", false, web_draws, web_column},
                                       {"stencil:", true, stencil_draws, stencil_column},
                                       {"hub:", false, hub_draws, hub_column}};

// Insertion suits them all: a row is short, or is drawn in order.
static void draw_row(Csr *A, const Generator *generator, const Recipe *recipe, uint32_t row) {
    uint32_t *columns = A->columns + A->offsets[row];
    for (uint32_t draw = 0; draw < csr_row_length(A, row); draw++) {
        uint32_t column = generator->column(recipe, row, draw), place = draw;
        for (; place > 0 && columns[place - 1] > column; place--)
            columns[place] = columns[place - 1];
        columns[place] = column;
    }
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++) {
        uint64_t column = A->columns[k],
                 pair = row < column ? column << 32 | row : (uint64_t)row << 32 | column;
        A->values[k] = (float)(1 + random_bits(recipe->seed + 1, pair) % MAX_WEIGHT);
    }
}

static bool is_first_of_its_column(const Csr *A, uint32_t row, uint32_t k) {
    return k == A->offsets[row] || A->columns[k] != A->columns[k - 1];
}

static Csr generate(const Generator *generator, const Recipe *recipe) {
    uint32_t draws = 0;
#pragma omp parallel for reduction(+ : draws)
    for (uint32_t row = 0; row < recipe->size; row++)
        draws += generator->draws(recipe, row);
    Csr drawn = csr_new(recipe->size, draws);
#pragma omp parallel for
    for (uint32_t row = 0; row < recipe->size; row++)
        drawn.offsets[row + 1] = generator->draws(recipe, row);
    csr_sum_row_lengths(&drawn);
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t row = 0; row < recipe->size; row++)
        draw_row(&drawn, generator, recipe, row);
    Csr merged = csr_filter(&drawn, is_first_of_its_column);
    csr_free(&drawn);
    return merged;
}

bool generate_graph(Csr *graph, bool *is_symmetric, const char *argument, uint64_t seed) {
    for (size_t i = 0; i < sizeof generators / sizeof generators[0]; i++) {
        size_t length = strlen(generators[i].prefix);
        if (strncmp(argument, generators[i].prefix, length) != 0)
            continue;
        char *end = NULL;
        unsigned long scale = strtoul(argument + length, &end, 10);
        if (*end || scale < LEAST_SCALE || scale > GREATEST_SCALE)
            die("%s: the scale must be from %d to %d", argument, LEAST_SCALE, GREATEST_SCALE);
        *graph = generate(&generators[i], &(Recipe){(unsigned)scale, 1u << scale, seed});
        *is_symmetric = generators[i].is_symmetric;
        return true;
    }
    return false;
}
