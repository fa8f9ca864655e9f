#include "api/runtime/arenas.h"

#include "api/objects/context.h"
#include "core/schedule/access_order.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"

// A field for one of an arena's functions is that function's number plus the arena's.
enum { FUNCTION_BITS = GxB_ARENA_MALLOC | GxB_ARENA_CALLOC | GxB_ARENA_FREE };

int arena_for_data(void) {
    return context_current()->data_arena;
}

int arena_for_headers(void) {
    return context_current()->header_arena;
}

static GrB_Info check_arena_number(int arena) {
    TRY(check_running());
    if (arena < 0 || arena >= GxB_NARENAS)
        return FAIL(GrB_INVALID_VALUE, "there is no arena %d; they go from 0 to %d", arena, GxB_NARENAS - 1);
    return GrB_SUCCESS;
}

GrB_Info check_arena(int arena) {
    TRY(check_arena_number(arena));
    return memory_arena(arena)
               ? GrB_SUCCESS
               : FAIL(GrB_INVALID_VALUE, "GxB_arena_init has not been called for arena %d", arena);
}

static GrB_Info open_arena(int arena, Allocator allocator) {
    TRY(check_running());
    if (!allocator.allocate || !allocator.release)
        return FAIL(GrB_NULL_POINTER, "the function for %s is NULL", allocator.allocate ? "free" : "malloc");
    TRY(check_arena_number(arena));
    return memory_open_arena(arena, allocator)
               ? GrB_SUCCESS
               : FAIL(GrB_INVALID_VALUE, "arena %d has its functions already", arena);
}

GrB_Info GxB_arena_init(int arena, void *(*allocate)(size_t), void *(*allocate_zeroed)(size_t, size_t),
                        void *(*reallocate)(void *, size_t), void (*release)(void *)) {
    return status_in(__func__,
                     open_arena(arena, (Allocator){allocate, release, allocate_zeroed, reallocate}));
}

GrB_Info GxB_arena_initialized(int *is_initialized, int arena) {
    TRY(status_in(__func__, check_pointer(is_initialized, "the pointer to the answer")));
    *is_initialized = memory_arena(arena) != NULL;
    return status_in(__func__, check_arena_number(arena));
}

// ---- Moving an object's arrays

// The library's own arrays stay where they are until they are unloaded.
static Storage without_other_arenas(Scope *scope, Storage storage, int arena) {
    for (Buffer **buffer = storage.buffers; buffer < storage.buffers + STORAGE_BUFFERS; buffer++)
        if (*buffer && (*buffer)->release_host && (*buffer)->arena != arena)
            *buffer = copy_on_host(scope, *buffer);
    return storage;
}

GrB_Info arena_move_data(Matrix *object, int arena) {
    TRY(check_arena(arena));
    TRY(access_await(object, true));
    Scope scope = {0};
    if (!object->is_fixed && !object->has_read_only_arrays) {
        Storage moved = without_other_arenas(&scope, operand_snapshot(&scope, object), arena);
        if (!scope_failed(&scope)) {
            matrix_restate(object, &moved);
            matrix_forget_derived(object);
        }
    }
    if (!scope_failed(&scope))
        object->object.data_arena = (uint8_t)arena;
    return scope_close(&scope);
}

// ---- Fields

bool field_is_of_arenas(int field) {
    return field == GxB_ARENA_DATA || field == GxB_ARENA_HEADER ||
           (field >= GxB_ARENA_MALLOC && field < GxB_ARENA_FREE + GxB_NARENAS);
}

static Answer function_of_arena(int field) {
    const Allocator *allocator = memory_arena(field & ~FUNCTION_BITS);
    switch (allocator ? field & FUNCTION_BITS : 0) {
    case GxB_ARENA_MALLOC: return handle_answer((void *)allocator->allocate);
    case GxB_ARENA_CALLOC: return handle_answer((void *)allocator->allocate_zeroed);
    case GxB_ARENA_REALLOC: return handle_answer((void *)allocator->reallocate);
    case GxB_ARENA_FREE: return handle_answer((void *)allocator->release);
    default: return NO_ANSWER;
    }
}

// Returns NULL unless the field is a setting of a context. GrB_GLOBAL has those of GxB_CONTEXT_WORLD.
static _Atomic uint8_t *setting_of(const Object *object, int field) {
    if (object->kind != KIND_GLOBAL && object->kind != KIND_CONTEXT)
        return NULL;
    GxB_Context context = object->kind == KIND_GLOBAL ? GxB_CONTEXT_WORLD : (GxB_Context)object;
    if (field == GxB_ARENA_DATA)
        return &context->data_arena;
    return field == GxB_ARENA_HEADER ? &context->header_arena : NULL;
}

Answer arena_field(const Object *object, int field) {
    const _Atomic uint8_t *setting = setting_of(object, field);
    if (setting)
        return number_answer(*setting);
    if (field == GxB_ARENA_HEADER)
        return number_answer(object->header_arena);
    if (field == GxB_ARENA_DATA && kind_has_entries(object->kind))
        return number_answer(object->data_arena);
    return object->kind == KIND_GLOBAL ? function_of_arena(field) : NO_ANSWER;
}

GrB_Info arena_field_set(Object *object, int field, int arena) {
    if (field == GxB_ARENA_DATA && kind_has_entries(object->kind))
        return arena_move_data((Matrix *)object, arena);
    _Atomic uint8_t *setting = setting_of(object, field);
    if (!setting)
        return refuse_setting(object->kind, field, "a number");
    TRY(check_arena(arena));
    *setting = (uint8_t)arena;
    return GrB_SUCCESS;
}
