// These functions move an array into a vector and out of it, and a whole object into a container and out of
// it. Unlike pack and unpack, they change the object's type and shape, and let its arrays be read-only.
#include "api/pack/components.h"

#include "api/objects/container.h"
#include "api/objects/form.h"
#include "api/runtime/arenas.h"
#include "core/task/operand.h"
#include "formats/adapter.h"

_Static_assert(sizeof(void *) != 8 || sizeof(struct GxB_Container_struct) == 608,
               "programs store a container's bytes, so its layout is SuiteSparse's");

// A cast object becomes the kind that the call takes, since its arrays and its shape will be that kind's.
static GrB_Info become(Matrix *object, Kind kind) {
    Matrix *adapter = handle_as(object, kind);
    TRY(check_handle(adapter, kind, "the object"));
    Scope scope = {0};
    Storage storage = operand_snapshot(&scope, adapter);
    if (!scope_failed(&scope)) {
        adapter_lend_kind(adapter);
        matrix_restate(adapter, &storage);
        matrix_forget_derived(object);
    }
    return scope_close(&scope);
}

static GrB_Info check_loadable(Matrix *object, Kind kind, const char *what) {
    TRY(check_handle(object, kind_behind(object, kind), what));
    TRY(check_exchangeable(object));
    return object->object.kind == kind ? GrB_SUCCESS : become(object, kind);
}

// ---- A vector and its array

static GrB_Info load_array(Matrix *vector, void **array, Type *type, uint64_t length, uint64_t bytes,
                           int handling) {
    TRY(check_loadable(vector, KIND_VECTOR, "the vector"));
    TRY(check_handle(type, KIND_TYPE, "the type"));
    TRY(check_pointer(array, "the pointer to the array"));
    if (length > 0)
        TRY(check_pointer(*array, "the array"));
    bool is_read_only = handling >= GxB_IS_READONLY;
    int arena = is_read_only ? handling - GxB_IS_READONLY : handling;
    TRY(status_in("the handling must be GrB_DEFAULT or GxB_IS_READONLY, plus an arena", check_arena(arena)));
    Offer offers[ARRAY_COUNT] = {
        [ARRAY_VALUES] = {.array = memory_of_arena(*array, *array ? bytes : 0, arena), .width = type->size}};
    if (is_read_only)
        offers[ARRAY_VALUES].array.release = NULL;
    Scope scope = {0};
    Components column = {.type = type, .rows = length, .columns = 1, .sparsity = GxB_FULL, .by_column = true};
    components_pack(&scope, vector, column, offers, NULL);
    if (!scope_failed(&scope) && !is_read_only)
        *array = NULL;
    return scope_close(&scope);
}

GrB_Info GxB_Vector_load(GrB_Vector v, void **array, GrB_Type type, uint64_t length, uint64_t bytes,
                         int handling, GrB_Descriptor desc) {
    (void)desc;
    return conclude(__func__, v, KIND_VECTOR, load_array((Matrix *)v, array, type, length, bytes, handling));
}

// Returns a buffer with each of the vector's values. The vector keeps them.
static Buffer *values_of_full(Scope *scope, Matrix *vector, int arena) {
    if (scope_failed(scope))
        return NULL;
    Wanted wanted = {.sparsity = GxB_FULL, .by_column = true, .keeps_adopted = true, .arena = arena};
    Buffer *values = components_unpack(scope, vector, wanted).buffers[ARRAY_VALUES];
    // SuiteSparse gives this status for a missing entry.
    if (scope->status == GrB_INVALID_VALUE)
        scope->status = GrB_INVALID_OBJECT;
    return values;
}

static GrB_Info unload_array(Matrix *vector, void **array, GrB_Type *type, uint64_t *length, uint64_t *bytes,
                             int *handling) {
    TRY(check_loadable(vector, KIND_VECTOR, "the vector"));
    if (!array || !type || !length || !bytes || !handling)
        return FAIL(GrB_NULL_POINTER, "the pointer to one of the results is NULL");
    Scope scope = {0};
    Buffer *values = values_of_full(&scope, vector, vector->object.data_arena);
    if (!scope_failed(&scope)) {
        components_unload(vector);
        HostArray given = buffer_give_away(values);
        *array = given.data;
        *type = vector->type;
        *length = values->count;
        *bytes = given.bytes;
        *handling = (given.release ? GrB_DEFAULT : GxB_IS_READONLY) + given.arena;
    }
    return scope_close(&scope);
}

GrB_Info GxB_Vector_unload(GrB_Vector v, void **array, GrB_Type *type, uint64_t *length, uint64_t *bytes,
                           int *handling, GrB_Descriptor desc) {
    (void)desc;
    return conclude(__func__, v, KIND_VECTOR,
                    unload_array((Matrix *)v, array, type, length, bytes, handling));
}

// ---- Containers

static GrB_Vector *vector_for(GxB_Container container, ArrayRole role) {
    GrB_Vector *vectors[ARRAY_COUNT] = {&container->p, &container->h, &container->b, &container->i,
                                        &container->x};
    return vectors[role];
}

static Matrix *member(GxB_Container container, ArrayRole role) {
    return (Matrix *)*vector_for(container, role);
}

static Type *usual_type(ArrayRole role, size_t width) {
    if (role == ARRAY_PRESENT)
        return BUILTIN(INT8);
    if (role == ARRAY_OFFSETS)
        return type_unsigned(width);
    return width == sizeof(int32_t) ? BUILTIN(INT32) : BUILTIN(INT64);
}

static void describe(GxB_Container container, const Components *components) {
    container->nrows = components->rows;
    container->ncols = components->columns;
    container->nrows_nonempty = container->ncols_nonempty = -1;
    container->nvals = components->entries;
    container->format = components->sparsity;
    container->orientation = components->by_column ? GrB_COLMAJOR : GrB_ROWMAJOR;
    container->iso = components->iso;
    container->jumbled = components->jumbled;
    (void)GrB_Matrix_free(&container->Y);
}

GrB_Info GxB_Container_free(GxB_Container *container) {
    if (!container || !*container)
        return GrB_SUCCESS;
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++)
        (void)GrB_Vector_free(vector_for(*container, role));
    (void)GrB_Matrix_free(&(*container)->Y);
    memory_free(*container);
    *container = NULL;
    return GrB_SUCCESS;
}

static GrB_Info create(GxB_Container *handle) {
    TRY(check_new_handle(handle));
    *handle = memory_allocate_zeroed(1, sizeof **handle);
    if (!*handle)
        return GrB_OUT_OF_MEMORY;
    describe(*handle, &(Components){.sparsity = GxB_FULL});
    (*handle)->header_arena = arena_for_headers();
    Scope scope = {0};
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++) {
        Storage empty = storage_empty(usual_type(role, sizeof(uint32_t)), 1, 0);
        container_of(&scope, vector_for(*handle, role), KIND_VECTOR, &empty);
    }
    if (scope_failed(&scope))
        (void)GxB_Container_free(handle);
    return scope_close(&scope);
}

GrB_Info GxB_Container_new(GxB_Container *container) {
    return status_in(__func__, create(container));
}

static GrB_Info check_container(Matrix *object, Kind kind, GxB_Container container, GrB_Descriptor desc) {
    TRY(check_loadable(object, kind, "the object"));
    TRY(check_pointer(container, "the container"));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    TRY(check_optional(container->Y, KIND_MATRIX, "the container's Y"));
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++) {
        const Matrix *vector = member(container, role);
        TRY(check_loadable(member(container, role), KIND_VECTOR, array_name(role)));
        bool is_used_twice = vector == object;
        for (ArrayRole other = 0; other < role; other++)
            is_used_twice |= vector == member(container, other);
        if (is_used_twice)
            return FAIL(GrB_INVALID_VALUE, "the vector for %s is given twice", array_name(role));
    }
    if ((Matrix *)container->Y == object)
        return FAIL(GrB_INVALID_VALUE, "the matrix is the container's own Y");
    return GrB_SUCCESS;
}

static GrB_Info check_description(GxB_Container container, Kind kind) {
    int format = container->format;
    if (!sparsity_is_compressed(format) && format != GxB_BITMAP && format != GxB_FULL)
        return FAIL(GrB_INVALID_VALUE, "the container's format %d is not a sparsity", format);
    if (container->orientation != GrB_ROWMAJOR && container->orientation != GrB_COLMAJOR)
        return FAIL(GrB_INVALID_VALUE, "the container's orientation %d is neither by row nor by column",
                    container->orientation);
    if (kind == KIND_VECTOR &&
        (container->ncols != 1 || container->orientation != GrB_COLMAJOR || format == GxB_HYPERSPARSE))
        return FAIL(GrB_INVALID_OBJECT, "a vector needs one column, by column and not hypersparse");
    if (format != GxB_FULL)
        TRY(check_length(container->nvals));
    for (ArrayRole role = 0; role < ARRAY_VALUES; role++) {
        const Matrix *vector = member(container, role);
        TypeCode code = vector->type->code;
        bool suits = role == ARRAY_PRESENT ? code == TYPE_INT8
                                           : code == TYPE_INT32 || code == TYPE_UINT32 ||
                                                 code == TYPE_INT64 || code == TYPE_UINT64;
        if (!suits && sparsity_uses(format, role) && vector->column_count > 0)
            return FAIL(GrB_INVALID_VALUE, "%s cannot be of %s", array_name(role),
                        name_of_type(vector->type));
    }
    return GrB_SUCCESS;
}

static Components described_by(GxB_Container container) {
    return (Components){.type = member(container, ARRAY_VALUES)->type,
                        .rows = container->nrows,
                        .columns = container->ncols,
                        .sparsity = container->format,
                        .by_column = container->orientation == GrB_COLMAJOR,
                        .iso = container->iso,
                        .jumbled = container->jumbled,
                        .entries = container->nvals,
                        .listed_lines = member(container, ARRAY_LINES)->column_count};
}

// The vectors keep their arrays until the object has taken them all, and only then let go.
static GrB_Info load(Matrix *object, Kind kind, GxB_Container container, GrB_Descriptor desc) {
    TRY(check_container(object, kind, container, desc));
    TRY(check_description(container, kind));
    Scope scope = {0};
    Buffer *sources[ARRAY_COUNT] = {0};
    Offer offers[ARRAY_COUNT] = {0};
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++) {
        Matrix *vector = member(container, role);
        bool has_own_width = role >= ARRAY_VALUES || vector->column_count > 0;
        offers[role].width = has_own_width           ? vector->type->size
                             : role == ARRAY_PRESENT ? 1
                                                     : sizeof(uint32_t);
        if (sparsity_uses(container->format, role) && vector->column_count > 0)
            sources[role] = values_of_full(&scope, vector, 0);
        if (sources[role]) {
            offers[role].array = buffer_host_array(sources[role]);
            offers[role].length = vector->column_count;
        }
    }
    components_pack(&scope, object, described_by(container), offers, desc);
    if (scope_failed(&scope))
        return scope_close(&scope);
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++) {
        components_unload(member(container, role));
        if (sources[role])
            (void)buffer_give_away(sources[role]);
    }
    describe(container, &(Components){.sparsity = GxB_FULL});
    return scope_close(&scope);
}

static GrB_Info unload(Matrix *object, Kind kind, GxB_Container container, GrB_Descriptor desc) {
    TRY(check_container(object, kind, container, desc));
    Scope scope = {0};
    // Asking for the form would read arrays that can leave unread.
    bool is_as_loaded = object->storage.verify && !object->form.changes;
    Wanted wanted = {.sparsity = is_as_loaded ? object->form.sparsity : form_sparsity(&scope, object),
                     .by_column = kind == KIND_VECTOR || object->by_column,
                     .allows_iso = true,
                     .allows_jumbled = true,
                     .allows_narrow = true,
                     .keeps_adopted = true};
    Components components = components_unpack(&scope, object, wanted);
    if (scope_failed(&scope))
        return scope_close(&scope);
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++) {
        Buffer *buffer = components.buffers[role];
        size_t width = buffer ? buffer->element_size : sizeof(uint32_t);
        components_load_buffer(member(container, role), buffer,
                               role == ARRAY_VALUES ? components.type : usual_type(role, width));
    }
    describe(container, &components);
    components_unload(object);
    return scope_close(&scope);
}

// clang-format off
#define CONTAINER_CALLS(Name, KIND) \
    GrB_Info GxB_load_##Name##_from_Container(GrB_##Name object, GxB_Container container, GrB_Descriptor desc) { \
        return conclude(__func__, object, KIND, load((Matrix *)object, KIND, container, desc)); \
    } \
    GrB_Info GxB_unload_##Name##_into_Container(GrB_##Name object, GxB_Container container, GrB_Descriptor desc) { \
        return conclude(__func__, object, KIND, unload((Matrix *)object, KIND, container, desc)); \
    }
CONTAINER_CALLS(Matrix, KIND_MATRIX)
CONTAINER_CALLS(Vector, KIND_VECTOR)
// clang-format on
