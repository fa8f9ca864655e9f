#include "scene.h"

#include "support/dice.h"

Scene scene_new(GrB_Type type) {
    bool is_single = type == GrB_FP32;
    return (Scene){.type = type,
                   .plus = is_single ? GrB_PLUS_FP32 : GrB_PLUS_FP64,
                   .times = is_single ? GrB_TIMES_FP32 : GrB_TIMES_FP64,
                   .sum = is_single ? GrB_PLUS_MONOID_FP32 : GrB_PLUS_MONOID_FP64,
                   .plus_times = is_single ? GrB_PLUS_TIMES_SEMIRING_FP32 : GrB_PLUS_TIMES_SEMIRING_FP64};
}

void scene_free(Scene *scene) {
    for (size_t k = 0; k < SCENE_OBJECTS; k++) {
        MUST(GrB_free(&scene->matrices[k]));
        MUST(GrB_free(&scene->vectors[k]));
    }
}

GrB_Matrix *scene_matrix(Scene *scene) {
    return &scene->matrices[scene->matrix_count++];
}

GrB_Vector *scene_vector(Scene *scene) {
    return &scene->vectors[scene->vector_count++];
}

GrB_Matrix empty_matrix(Scene *scene, GrB_Index rows, GrB_Index columns, gn_format format) {
    GrB_Matrix *A = scene_matrix(scene);
    MUST(gn_matrix_new(A, scene->type, rows, columns, format));
    return *A;
}

GrB_Vector empty_vector(Scene *scene, GrB_Index size) {
    GrB_Vector *v = scene_vector(scene);
    MUST(GrB_Vector_new(v, scene->type, size));
    return *v;
}

// ---- Tuples

typedef struct {
    GrB_Index *rows, *columns, count;
    float *values;
} Tuples;

static Tuples tuples_new(GrB_Index capacity) {
    return (Tuples){test_allocate(capacity, sizeof(GrB_Index)), test_allocate(capacity, sizeof(GrB_Index)), 0,
                    test_allocate(capacity, sizeof(float))};
}

static void tuples_add(Tuples *tuples, GrB_Index row, GrB_Index column) {
    tuples->rows[tuples->count] = row;
    tuples->columns[tuples->count] = column;
    tuples->values[tuples->count++] = (float)(1 + (row + column) % 3);
}

static void tuples_free(Tuples tuples) {
    free(tuples.rows);
    free(tuples.columns);
    free(tuples.values);
}

static GrB_Matrix built(Scene *scene, Tuples tuples, GrB_Index rows, GrB_Index columns, gn_format format) {
    GrB_Matrix A = empty_matrix(scene, rows, columns, format);
    MUST(GrB_Matrix_build(A, tuples.rows, tuples.columns, tuples.values, tuples.count, scene->plus));
    tuples_free(tuples);
    return A;
}

GrB_Matrix skewed_matrix(Scene *scene, GrB_Index rows, GrB_Index columns) {
    enum { LONGEST = 400, HOT_COLUMNS = 3 };
    Dice dice = {scene->matrix_count};
    Tuples tuples = tuples_new(rows * LONGEST);
    for (GrB_Index i = 0; i < rows; i++)
        for (GrB_Index k = 0; k < LONGEST / (i + 1) * (i % 7 != 6); k++)
            tuples_add(&tuples, i,
                       dice_percent(&dice, 33) ? columns - 1 - dice_below(&dice, HOT_COLUMNS)
                                               : dice_below(&dice, columns));
    return built(scene, tuples, rows, columns, GN_FORMAT_AUTO);
}

GrB_Matrix full_matrix(Scene *scene, GrB_Index rows, GrB_Index columns, gn_format format) {
    Tuples tuples = tuples_new(rows * columns);
    for (GrB_Index cell = 0; cell < rows * columns; cell++)
        tuples_add(&tuples, cell / columns, cell % columns);
    return built(scene, tuples, rows, columns, format);
}

GrB_Matrix layered_graph(Scene *scene, GrB_Index width, GrB_Index depth) {
    Tuples tuples = tuples_new(2 * width * depth);
    for (GrB_Index v = 0; v < width; v++)
        tuples_add(&tuples, 0, width + v);
    for (GrB_Index v = width; v < width * (depth - 1); v++) {
        tuples_add(&tuples, v, v + width);
        tuples_add(&tuples, v, (v / width + 1) * width + (v + 1) % width);
    }
    return built(scene, tuples, width * depth, width * depth, GN_FORMAT_AUTO);
}

GrB_Vector spaced_vector(Scene *scene, GrB_Index size, GrB_Index spacing) {
    Tuples tuples = tuples_new(size);
    for (GrB_Index i = 0; i < size; i += spacing)
        tuples_add(&tuples, i, 0);
    GrB_Vector v = empty_vector(scene, size);
    MUST(GrB_Vector_build(v, tuples.rows, tuples.values, tuples.count, scene->plus));
    tuples_free(tuples);
    return v;
}

// ---- Digests, which do not depend on the order of the tuples

static uint64_t digest_of(Tuples tuples) {
    if (tuples.count == 0) {
        fputs("a result is empty, and so shows nothing\n", stderr);
        _Exit(1);
    }
    uint64_t digest = 0;
    for (GrB_Index k = 0; k < tuples.count; k++)
        digest +=
            dice_bits(&(Dice){tuples.rows[k] << 48 ^ tuples.columns[k] << 24 ^ (uint64_t)tuples.values[k]});
    tuples_free(tuples);
    return digest;
}

uint64_t digest_of_matrix(GrB_Matrix A) {
    GrB_Index count = 0;
    MUST(GrB_Matrix_nvals(&count, A));
    Tuples tuples = tuples_new(count);
    tuples.count = count;
    MUST(GrB_Matrix_extractTuples(tuples.rows, tuples.columns, tuples.values, &tuples.count, A));
    return digest_of(tuples);
}

uint64_t digest_of_vector(GrB_Vector v) {
    GrB_Index count = 0;
    MUST(GrB_Vector_nvals(&count, v));
    Tuples tuples = tuples_new(count);
    tuples.count = count;
    MUST(GrB_Vector_extractTuples(tuples.rows, tuples.values, &tuples.count, v));
    return digest_of(tuples);
}
