#include "world.h"

#include <omp.h>

#include "base/hash.h"
#include "core/task/task.h"
#include "support/settings.h"

enum { MOST_ENTRIES = 4 * CELLS };

// ---- Making

// Sparse ones have a long first row and a crowded first column, as graphs do.
static bool has_entry(Shape shape, uint64_t roll, GrB_Index rows, GrB_Index i, GrB_Index j) {
    switch (shape) {
    case THIN: return rows == 1 ? j == 3 : i % 16 == 3 && roll % 4 == 0;
    case CORNER: return (i < 4 && j < 4 && i != j) || (i == 2 && j == 9);
    case GAPPED: return roll % 4 != 0;
    case PACKED: return rows == 1 || j <= i;
    case FULL:
    case BY_COLUMN:
    case HELD: return true;
    default: return roll % (i == 0 || j == 0 ? 2 : 10) == 0;
    }
}

typedef struct {
    GrB_Index rows[CELLS], columns[CELLS], count;
    int32_t values[CELLS];
} Tuples;

static const Tuples *draw(Shape shape, uint64_t seed, GrB_Index rows, int32_t least) {
    static Tuples tuples;
    tuples.count = 0;
    for (GrB_Index cell = 0; cell < rows * N; cell++) {
        uint64_t roll = hash_word(seed << 32, cell);
        tuples.rows[tuples.count] = cell / N;
        tuples.columns[tuples.count] = cell % N;
        tuples.values[tuples.count] = least + (int32_t)(roll >> 32 & 3);
        tuples.count += has_entry(shape, roll, rows, cell / N, cell % N);
    }
    return &tuples;
}

static GrB_Matrix matrix_of(const World *w, Shape shape, uint64_t seed, int32_t least) {
    static const gn_format formats[HELD + 1] = {[GAPPED] = GN_FORMAT_DENSE_BY_ROW,
                                                [FULL] = GN_FORMAT_DENSE_BY_ROW,
                                                [BY_COLUMN] = GN_FORMAT_DENSE_BY_COLUMN,
                                                [PACKED] = GN_FORMAT_PACKED_LOWER,
                                                [HELD] = GN_FORMAT_DENSE_BY_ROW};
    const Tuples *t = draw(shape, seed, N, least);
    GrB_Matrix A = NULL;
    MUST(gn_matrix_new(&A, w->type, N, N, formats[shape]));
    MUST(shape == ISO ? GxB_Matrix_build_Scalar(A, t->rows, t->columns, w->s, t->count)
                      : GrB_Matrix_build_INT32(A, t->rows, t->columns, t->values, t->count, NULL));
    return A;
}

static GrB_Vector vector_of(const World *w, Shape shape, uint64_t seed, int32_t least) {
    const Tuples *t = draw(shape, seed, 1, least);
    GrB_Vector v = NULL;
    MUST(GrB_Vector_new(&v, w->type, N));
    if (shape >= FULL)
        MUST(gn_vector_upload(v, t->values, N, GN_LAYOUT(.type = GrB_INT32), NULL));
    else
        MUST(shape == ISO ? GxB_Vector_build_Scalar(v, t->columns, w->s, t->count)
                          : GrB_Vector_build_INT32(v, t->columns, t->values, t->count, NULL));
    return v;
}

static void choose_operators(World *w, const Setting *setting) {
    bool is_real = w->type == GrB_FP64, is_wide = w->type == GrB_INT64;
    w->plus = is_real ? GrB_PLUS_FP64 : is_wide ? GrB_PLUS_INT64 : GrB_PLUS_INT32;
    w->sum = is_real ? GrB_PLUS_MONOID_FP64 : is_wide ? GrB_PLUS_MONOID_INT64 : GrB_PLUS_MONOID_INT32;
    w->semiring = is_real   ? GrB_PLUS_TIMES_SEMIRING_FP64
                  : is_wide ? GrB_PLUS_TIMES_SEMIRING_INT64
                            : GrB_PLUS_TIMES_SEMIRING_INT32;
    w->mask = setting->is_masked ? w->M : NULL;
    w->vector_mask = setting->is_masked ? w->m : NULL;
    w->accum = setting->accumulates ? w->plus : NULL;
    w->desc = setting->complements_and_replaces ? GrB_DESC_RC : NULL;
    w->transposing = setting->complements_and_replaces ? GrB_DESC_RCT0T1 : GrB_DESC_T0T1;
}

// Leaves the operands on the device alone, with an expression, or with a log, as the setting has them.
static void unsettle(World *w, const Setting *setting) {
    for (size_t k = 0; k < OPERANDS; k++) {
        GrB_Matrix A = w->matrices[k];
        GrB_Vector v = w->vectors[k];
        if (setting->is_resident || setting->shape == HELD) {
            MUST(GrB_apply(A, NULL, NULL, w->plus, A, 0, NULL));
            MUST(GrB_apply(v, NULL, NULL, w->plus, v, 0, NULL));
        }
        if (setting->is_resident && setting->shape != HELD) {
            MUST(GrB_wait(A, GrB_MATERIALIZE));
            MUST(GrB_wait(v, GrB_MATERIALIZE));
        }
        if (setting->shape == EDITED) {
            MUST(GrB_Matrix_setElement(A, 2, k, 7));
            MUST(GrB_Matrix_removeElement(A, 0, k));
            MUST(GrB_Vector_setElement(v, 2, k));
        }
    }
}

World world_new(const Setting *setting, const char *device) {
    World w = {.device = device,
               .type = setting->type ? *setting->type : GrB_INT32,
               .buffers = GN_CL_BUFFERS_DEFAULTS};
    MUST(gn_device_select("cpu"));
    omp_set_num_threads(1);
    set_device_budget(setting->device_budget ? setting->device_budget : WHOLE_DEVICE);
    tasks_set_blocking(setting->is_blocking);
    set_tuning("slab_bytes", setting->uses_slabs ? 1 << 16 : 0);
    for (size_t k = 0; k < 2; k++) {
        MUST(GrB_Scalar_new(&w.scalars[k], w.type));
        MUST(GrB_Scalar_setElement(w.scalars[k], (int32_t)k + 2));
    }
    for (size_t k = 0; k < OPERANDS; k++) {
        int32_t least = &w.matrices[k] != &w.M;
        w.matrices[k] = matrix_of(&w, setting->shape, k + 1, least);
        w.vectors[k] = vector_of(&w, setting->shape, k + 11, least);
    }
    MUST(GrB_Matrix_new(&w.K, w.type, 2, 2));
    MUST(GrB_Matrix_setElement(w.K, 3, 0, 1));
    MUST(GrB_wait(w.K, GrB_MATERIALIZE));
    MUST(GrB_Matrix_new(&w.D, w.type, 2 * (GrB_Index)N, 2 * (GrB_Index)N));
    MUST(GrB_Vector_new(&w.twice, w.type, 2 * (GrB_Index)N));
    choose_operators(&w, setting);
    MUST(gn_device_select(device));
    unsettle(&w, setting);
    omp_set_num_threads(setting->is_threaded ? 2 : 1);
    return w;
}

void world_free(World *w) {
    gn_schedule_free(&w->schedule);
    gn_graph_free(&w->graph);
    for (size_t k = 0; k < MATRICES; k++)
        GrB_free(&w->matrices[k]);
    for (size_t k = 0; k < VECTORS; k++)
        GrB_free(&w->vectors[k]);
    for (size_t k = 0; k < SCALARS; k++)
        GrB_free(&w->scalars[k]);
    GrB_free(&w->own_type);
    GrB_free(&w->own_unary);
    GrB_free(&w->own_binary);
    GrB_free(&w->own_indexed);
    GrB_free(&w->own_monoid);
    GrB_free(&w->own_semiring);
    GrB_free(&w->own_desc);
    GxB_Container_free(&w->container);
    if (w->event)
        clReleaseEvent(w->event);
}

// ---- All objects alike

const char *world_name(size_t object) {
    static const char *const names[OBJECTS] = {
        "A",      "B", "M", "C", "K", "D",     "made",        "tile 0", "tile 1", "tile 2",
        "tile 3", "u", "v", "m", "w", "twice", "made_vector", "s",      "t",      "made_scalar"};
    return names[object];
}

GrB_Info world_wait(World *w) {
    for (size_t k = 0; k < MATRICES; k++)
        TRY(w->matrices[k] ? GrB_wait(w->matrices[k], GrB_MATERIALIZE) : GrB_SUCCESS);
    for (size_t k = 0; k < VECTORS; k++)
        TRY(w->vectors[k] ? GrB_wait(w->vectors[k], GrB_MATERIALIZE) : GrB_SUCCESS);
    for (size_t k = 0; k < SCALARS; k++)
        TRY(w->scalars[k] ? GrB_wait(w->scalars[k], GrB_MATERIALIZE) : GrB_SUCCESS);
    return GrB_SUCCESS;
}

GrB_Info world_clear(World *w, size_t object) {
    return object < MATRICES             ? GrB_Matrix_clear(w->matrices[object])
           : object < MATRICES + VECTORS ? GrB_Vector_clear(w->vectors[object - MATRICES])
                                         : GrB_Scalar_clear(w->scalars[object - MATRICES - VECTORS]);
}

// ---- Pictures

// A hash of the positions, and a sum of the values with a weight for each position.
static Picture picture_of(const World *w, size_t object) {
    static GrB_Index rows[MOST_ENTRIES], columns[MOST_ENTRIES];
    static double values[MOST_ENTRIES];
    GrB_Index count = MOST_ENTRIES;
    Picture picture = {0};
    if (object < MATRICES) {
        picture.status = GrB_Matrix_extractTuples(rows, columns, values, &count, w->matrices[object]);
    } else if (object < MATRICES + VECTORS) {
        picture.status = GrB_Vector_extractTuples(columns, values, &count, w->vectors[object - MATRICES]);
    } else {
        GrB_Info status = GrB_Scalar_extractElement(values, w->scalars[object - MATRICES - VECTORS]);
        picture.status = status == GrB_NO_VALUE ? GrB_SUCCESS : status;
        count = status == GrB_SUCCESS;
        columns[0] = 0;
    }
    for (GrB_Index k = 0; picture.status == GrB_SUCCESS && k < count; k++) {
        uint64_t hash = hash_word(object < MATRICES ? (rows[k] + 1) << 32 : 1U << 16, columns[k]);
        picture.pattern += hash;
        picture.values += values[k] * (1 + (double)(hash % 1024) / 1024);
    }
    return picture;
}

// Looking may be what finds that the device has failed.
Album world_album(const World *world) {
    Album album = {.answer = world->answer + (double)world->count};
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    MUST(gn_device_select("cpu"));
    for (size_t k = 0; k < OBJECTS; k++) {
        album.objects[k] = picture_of(world, k);
        if (album.objects[k].status == GrB_PANIC)
            album.objects[k] = picture_of(world, k);
    }
    MUST(gn_device_select(world->device));
    omp_set_num_threads(threads);
    return album;
}

bool numbers_agree(double a, double b) {
    return fabs(a - b) <= 1e-9 * fabs(b);
}

bool pictures_agree(Picture a, Picture b) {
    return a.status == b.status && a.pattern == b.pattern && numbers_agree(a.values, b.values);
}
