// Arrays that pass between the program and an object, with their ownership.
#include "scenario.h"

static GrB_Info import_sparse(World *w) {
    GrB_Index *offsets = calloc(N + 1, sizeof *offsets), *indices = calloc(3, sizeof *indices);
    void *values = calloc(3, sizeof(int32_t));
    GrB_Info status = FAIL(GrB_OUT_OF_MEMORY, "no memory for the arrays");
    if (offsets && indices && values) {
        offsets[N] = 3;
        indices[0] = 9;
        indices[2] = 4;
        status = GxB_Matrix_import_CSC(&w->made, GrB_INT32, N, N, &offsets, &indices, &values,
                                       (N + 1) * sizeof *offsets, 3 * sizeof *indices, 3 * sizeof(int32_t),
                                       false, true, NULL);
    }
    free(offsets);
    free(indices);
    free(values);
    return status;
}

static GrB_Info unpack_hypersparse(World *w) {
    GrB_Index *offsets = NULL, *lines = NULL, *indices = NULL, sizes[4];
    void *values = NULL;
    TRY(GxB_Matrix_unpack_HyperCSC(w->C, &offsets, &lines, &indices, &values, &sizes[0], &sizes[1], &sizes[2],
                                   &sizes[3], NULL, &w->count, NULL, NULL));
    w->answer = (double)offsets[w->count];
    free(offsets);
    free(lines);
    free(indices);
    free(values);
    return GrB_SUCCESS;
}

static GrB_Info unpack_bitmap(World *w) {
    int8_t *present = NULL;
    void *values = NULL;
    GrB_Index sizes[2];
    TRY(GxB_Matrix_unpack_BitmapR(w->C, &present, &values, &sizes[0], &sizes[1], &(bool){false}, &w->count,
                                  NULL));
    w->answer = present[N + 1];
    free(present);
    free(values);
    return GrB_SUCCESS;
}

STEP(use_imported, GrB_Matrix_wait(w->made, GrB_MATERIALIZE))
STEP(container_new, GxB_Container_new(&w->container))
STEP(unload_matrix, GxB_unload_Matrix_into_Container(w->C, w->container, NULL))
STEP(load_matrix, GxB_load_Matrix_from_Container(w->K, w->container, NULL))
STEP(unload_vector, GxB_unload_Vector_into_Container(w->w, w->container, NULL))
STEP(load_vector, GxB_load_Vector_from_Container(w->twice, w->container, NULL))

const Scenario pack_scenarios[] = {
    {.name = "import_arrays", .steps = {import_sparse, use_imported}},
    {.name = "unpack_hypersparse", .steps = {unpack_hypersparse}},
    {.name = "unpack_bitmap", .steps = {unpack_bitmap}},
    {.name = "matrix_container", .steps = {container_new, unload_matrix, load_matrix}},
    {.name = "vector_container", .steps = {container_new, unload_vector, load_vector}},
    {0}};
