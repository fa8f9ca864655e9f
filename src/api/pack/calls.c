// These are the entry points of pack, unpack, import and export. Each only says where the caller keeps
// things.
#include "api/pack/components.h"

#include "api/objects/container.h"
#include "api/runtime/arenas.h"

// This has the addresses of the caller's variables. Those that a format does not use are NULL.
typedef struct {
    int sparsity;
    bool by_column;
    bool is_sparse_vector;     // which has a number of entries in place of offsets
    void *arrays[ARRAY_COUNT]; // each points to a pointer
    GrB_Index *sizes[ARRAY_COUNT];
    bool *iso, *jumbled;
    GrB_Index *entries, *line_count;
} Variables;

static bool has_variable(const Variables *variables, ArrayRole role) {
    return sparsity_uses(variables->sparsity, role) &&
           !(variables->is_sparse_vector && role == ARRAY_OFFSETS);
}

static GrB_Info check_call(Matrix *object, Kind kind, const Variables *variables, GrB_Descriptor desc) {
    TRY(check_output(object, kind_behind(object, kind)));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++)
        if (has_variable(variables, role) && (!variables->arrays[role] || !variables->sizes[role]))
            return FAIL(GrB_NULL_POINTER, "the pointer to %s, or to its size, is NULL", array_name(role));
    if (variables->sparsity == GxB_HYPERSPARSE)
        TRY(check_pointer(variables->line_count, "the pointer to the number of lines"));
    if (variables->sparsity == GxB_BITMAP || variables->is_sparse_vector)
        TRY(check_pointer(variables->entries, "the pointer to the number of entries"));
    return check_exchangeable(object);
}

static GrB_Info pack(Matrix *object, Kind kind, const Variables *variables, GrB_Descriptor desc) {
    TRY(check_call(object, kind, variables, desc));
    Components components = components_shape_of(object, variables->sparsity, variables->by_column);
    components.iso = *variables->iso;
    components.jumbled = variables->jumbled && *variables->jumbled;
    components.entries = variables->entries ? *variables->entries : ENTRIES_UNSTATED;
    components.listed_lines = variables->line_count ? *variables->line_count : 0;
    Offer offers[ARRAY_COUNT] = {0};
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++)
        if (has_variable(variables, role)) {
            void *data = NULL;
            memcpy(&data, variables->arrays[role], sizeof data);
            offers[role].array = memory_of_arena(data, *variables->sizes[role], arena_for_data());
            offers[role].width = role == ARRAY_VALUES    ? object->type->size
                                 : role == ARRAY_PRESENT ? 1
                                                         : sizeof(GrB_Index);
        }
    Scope scope = {0};
    components_pack(&scope, object, components, offers, desc);
    for (ArrayRole role = 0; role < ARRAY_COUNT && !scope_failed(&scope); role++)
        if (has_variable(variables, role))
            memset(variables->arrays[role], 0, sizeof(void *));
    return scope_close(&scope);
}

static void give_to_caller(const Variables *variables, const Components *components) {
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++)
        if (has_variable(variables, role)) {
            HostArray array = buffer_give_away(components->buffers[role]);
            memcpy(variables->arrays[role], &array.data, sizeof array.data);
            *variables->sizes[role] = array.bytes;
        }
    if (variables->iso)
        *variables->iso = components->iso;
    if (variables->jumbled)
        *variables->jumbled = components->jumbled;
    if (variables->entries)
        *variables->entries = components->entries;
    if (variables->line_count)
        *variables->line_count = components->listed_lines;
}

static GrB_Info unpack(Matrix *object, Kind kind, const Variables *variables, GrB_Descriptor desc) {
    TRY(check_call(object, kind, variables, desc));
    Scope scope = {0};
    Components components = components_unpack(&scope, object,
                                              (Wanted){.sparsity = variables->sparsity,
                                                       .by_column = variables->by_column,
                                                       .allows_iso = variables->iso != NULL,
                                                       .allows_jumbled = variables->jumbled != NULL,
                                                       .arena = arena_for_data()});
    if (!scope_failed(&scope)) {
        Components nothing = components_shape_of(object, variables->sparsity, variables->by_column);
        components_store(object, &nothing);
        give_to_caller(variables, &components);
    }
    return scope_close(&scope);
}

static GrB_Info import(void *handle, Kind kind, Storage shape, const Variables *variables,
                       GrB_Descriptor desc) {
    TRY(check_new_container(handle, shape.type, shape.row_count, shape.column_count));
    Scope scope = {0};
    Matrix *object = container_of(&scope, handle, kind, &shape);
    if (object)
        scope.status = pack(object, kind, variables, desc);
    if (scope_failed(&scope)) {
        object_release(object);
        memset(handle, 0, sizeof(Matrix *));
    }
    return scope_close(&scope);
}

static GrB_Info export(void *handle, Kind kind, GrB_Type *type, GrB_Index *rows, GrB_Index *columns,
                       const Variables *variables, GrB_Descriptor desc) {
    Matrix *object = NULL;
    TRY(check_pointer(handle, "the pointer to the handle"));
    TRY(check_pointer(type, "the pointer to the type"));
    TRY(check_pointer(rows && columns ? rows : NULL, "the pointer to a dimension"));
    memcpy(&object, handle, sizeof(Matrix *));
    TRY(unpack(object, kind, variables, desc));
    Components shape = components_shape_of(object, variables->sparsity, variables->by_column);
    *type = shape.type;
    *rows = shape.rows;
    *columns = shape.columns;
    object_release(object);
    memset(handle, 0, sizeof(Matrix *));
    return GrB_SUCCESS;
}

// These name the parameters of GraphBLAS_pack.h. `In` is & where those are passed by value.
// clang-format off
#define ARRAY(ROLE, name, In) .arrays[ARRAY_##ROLE] = (void *)(name), .sizes[ARRAY_##ROLE] = In name##_size
#define VALUES(In) ARRAY(VALUES, values, In), .iso = In iso
#define INDICES(In) ARRAY(INDICES, indices, In), .jumbled = In jumbled
#define OF_FULL(In) .sparsity = GxB_FULL
#define OF_BITMAP(In) .sparsity = GxB_BITMAP, ARRAY(PRESENT, present, In), .entries = In entries
#define OF_SPARSE(In) .sparsity = GxB_SPARSE, ARRAY(OFFSETS, offsets, In), INDICES(In)
#define OF_SPARSE_VECTOR(In) .sparsity = GxB_SPARSE, .is_sparse_vector = true, INDICES(In), .entries = In entries
#define OF_HYPERSPARSE(In) .sparsity = GxB_HYPERSPARSE, ARRAY(OFFSETS, offsets, In), ARRAY(LINES, lines, In), \
    INDICES(In), .line_count = In line_count
#define VARIABLES(KIND, is_by_column, In) &(Variables){OF_##KIND(In), VALUES(In), .by_column = (is_by_column)}

#define PACK_AND_UNPACK(Name, OBJECT, Format, KIND, by_column) \
    GrB_Info GxB_##Name##_pack_##Format(GrB_##Name object, GNI_##KIND##_ARRAYS(), GrB_Descriptor desc) { \
        return conclude(__func__, object, OBJECT, pack((Matrix *)object, OBJECT, VARIABLES(KIND, by_column, &), desc)); \
    } \
    GrB_Info GxB_##Name##_unpack_##Format(GrB_##Name object, GNI_##KIND##_ARRAYS(*), GrB_Descriptor desc) { \
        return conclude(__func__, object, OBJECT, unpack((Matrix *)object, OBJECT, VARIABLES(KIND, by_column, ), desc)); \
    }
#define MATRIX_CALLS(Format, KIND, by_column) \
    PACK_AND_UNPACK(Matrix, KIND_MATRIX, Format, KIND, by_column) \
    GrB_Info GxB_Matrix_import_##Format(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns, \
                                        GNI_##KIND##_ARRAYS(), GrB_Descriptor desc) { \
        return status_in(__func__, import(A, KIND_MATRIX, storage_empty(type, rows, columns), \
                                          VARIABLES(KIND, by_column, &), desc)); \
    } \
    GrB_Info GxB_Matrix_export_##Format(GrB_Matrix *A, GrB_Type *type, GrB_Index *rows, GrB_Index *columns, \
                                        GNI_##KIND##_ARRAYS(*), GrB_Descriptor desc) { \
        GrB_Info status = export(A, KIND_MATRIX, type, rows, columns, VARIABLES(KIND, by_column, ), desc); \
        return conclude(__func__, A ? *A : NULL, KIND_MATRIX, status); \
    }
#define VECTOR_CALLS(Format, KIND, by_column) \
    PACK_AND_UNPACK(Vector, KIND_VECTOR, Format, KIND, by_column) \
    GrB_Info GxB_Vector_import_##Format(GrB_Vector *v, GrB_Type type, GrB_Index size, \
                                        GNI_##KIND##_ARRAYS(), GrB_Descriptor desc) { \
        return status_in(__func__, import(v, KIND_VECTOR, storage_empty(type, 1, size), \
                                          VARIABLES(KIND, by_column, &), desc)); \
    } \
    GrB_Info GxB_Vector_export_##Format(GrB_Vector *v, GrB_Type *type, GrB_Index *size, \
                                        GNI_##KIND##_ARRAYS(*), GrB_Descriptor desc) { \
        GrB_Info status = export(v, KIND_VECTOR, type, size, &(GrB_Index){0}, VARIABLES(KIND, by_column, ), desc); \
        return conclude(__func__, v ? *v : NULL, KIND_VECTOR, status); \
    }
GNI_MATRIX_FORMATS(MATRIX_CALLS)
GNI_VECTOR_FORMATS(VECTOR_CALLS)
// clang-format on

static GrB_Info check_hash_call(GrB_Matrix A, GrB_Matrix *Y) {
    TRY(check_handle(A, kind_behind(A, KIND_MATRIX), "the matrix"));
    return check_pointer(Y, "the pointer to the hash");
}

GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc) {
    (void)desc;
    GrB_Info status = check_hash_call(A, Y);
    if (status == GrB_SUCCESS)
        *Y = NULL;
    return conclude(__func__, A, KIND_MATRIX, status);
}

GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc) {
    (void)desc;
    GrB_Info status = check_hash_call(A, Y);
    return conclude(__func__, A, KIND_MATRIX,
                    status == GrB_SUCCESS ? check_optional(*Y, KIND_MATRIX, "the hash") : status);
}
