// Each of these functions checks its arenas, makes an object in the usual way, and gives that the arenas.
#include "api/runtime/arenas.h"

static GrB_Info check_arenas(int header_arena, int data_arena) {
    TRY(check_arena(header_arena));
    return check_arena(data_arena);
}

// The handle points to a pointer to an object.
static Object *object_at(const void *handle) {
    Object *object = NULL;
    memcpy(&object, handle, sizeof(Object *));
    return object;
}

static GrB_Info check_making(void *handle, int header_arena, int data_arena) {
    TRY(check_new_handle(handle));
    return check_arenas(header_arena, data_arena);
}

// The status is that of making the object. A copy may share arrays of another arena, which it must then copy.
static GrB_Info place(GrB_Info status, void *handle, int header_arena, int data_arena) {
    TRY(status);
    Object *object = object_at(handle);
    object->header_arena = (uint8_t)header_arena;
    status = kind_has_entries(object->kind) ? arena_move_data((Matrix *)object, data_arena) : GrB_SUCCESS;
    if (status != GrB_SUCCESS) {
        object_release(object);
        memset(handle, 0, sizeof(Object *));
    }
    return status;
}

static GrB_Info set_arenas(void *handle, Kind kind, int header_arena, int data_arena) {
    TRY(check_pointer(handle, "the pointer to the handle"));
    Object *object = object_at(handle);
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    TRY(check_arena(header_arena));
    TRY(arena_move_data((Matrix *)object, data_arena));
    object->header_arena = (uint8_t)header_arena;
    return GrB_SUCCESS;
}

// clang-format off
#define MAKE(call, data_arena) \
    TRY(status_in(__func__, check_making(made, header_arena, data_arena))); \
    return status_in(__func__, place(call, made, header_arena, data_arena));
#define WITH_HEADER_ARENA(name, plain, parameters, arguments) \
    GrB_Info GxB_##name(GNI_SPREAD parameters, int header_arena) { MAKE(plain arguments, 0) }
#define WITH_BOTH_ARENAS(name, plain, parameters, arguments) \
    GrB_Info GxB_##name(GNI_SPREAD parameters, int header_arena, int data_arena) { MAKE(plain arguments, data_arena) }
#define WITH_ARENAS_AND_DESCRIPTOR(name, plain, parameters, arguments) \
    GrB_Info GxB_##name(GNI_SPREAD parameters, int header_arena, int data_arena, GrB_Descriptor desc) { \
        MAKE(plain(GNI_SPREAD arguments, desc), data_arena) \
    }
#define SET_ARENAS(Name, KIND) \
    GrB_Info GxB_##Name##_set_arenas(GrB_##Name *object, int header_arena, int data_arena) { \
        return status_in(__func__, set_arenas(object, KIND, header_arena, data_arena)); \
    }
GNI_WITH_HEADER_ARENA(WITH_HEADER_ARENA)
GNI_WITH_BOTH_ARENAS(WITH_BOTH_ARENAS)
GNI_WITH_ARENAS_AND_DESCRIPTOR(WITH_ARENAS_AND_DESCRIPTOR)
SET_ARENAS(Scalar, KIND_SCALAR)
SET_ARENAS(Vector, KIND_VECTOR)
SET_ARENAS(Matrix, KIND_MATRIX)
// clang-format on

// An iterator has no fields, so there is nothing to record.
GrB_Info GxB_Iterator_new_arena(GxB_Iterator *iterator, int header_arena) {
    TRY(status_in(__func__, check_making(iterator, header_arena, 0)));
    return GxB_Iterator_new(iterator);
}

static void record_arenas(void *made, int header_arena, int data_arena) {
    ((Object *)made)->header_arena = (uint8_t)header_arena;
    ((Object *)made)->data_arena = (uint8_t)data_arena;
}

GrB_Info GxB_Container_new_arena(GxB_Container *container, int header_arena, int data_arena) {
    TRY(status_in(__func__, check_making(container, header_arena, data_arena)));
    TRY(GxB_Container_new(container));
    GxB_Container made = *container;
    GrB_Vector vectors[] = {made->p, made->h, made->b, made->i, made->x};
    for (size_t k = 0; k < sizeof vectors / sizeof(GrB_Vector); k++)
        record_arenas(vectors[k], header_arena, data_arena);
    made->header_arena = header_arena;
    return GrB_SUCCESS;
}

GrB_Info GxB_Matrix_split_arena(GrB_Matrix *tiles, GrB_Index tile_rows, GrB_Index tile_columns,
                                const GrB_Index *heights, const GrB_Index *widths, GrB_Matrix A,
                                int header_arena, int data_arena, GrB_Descriptor desc) {
    TRY(status_in(__func__, check_arenas(header_arena, data_arena)));
    TRY(GxB_Matrix_split(tiles, tile_rows, tile_columns, heights, widths, A, desc));
    for (GrB_Index k = 0; k < tile_rows * tile_columns; k++)
        record_arenas(tiles[k], header_arena, data_arena);
    return GrB_SUCCESS;
}
