// GrB_GLOBAL has facts about the library, the defaults of new objects, and the settings of printing. It also
// stores the settings that only SuiteSparse has a use for, so that programs get back what they set.
#include "api/objects/global_fields.h"

#include "api/objects/context.h"
#include "api/objects/form.h"
#include "api/runtime/arenas.h"
#include "api/runtime/library.h"
#include "base/memory.h"
#include "base/trace.h"

#ifdef __clang__
#define COMPILER __VERSION__
#define COMPILER_VERSION __clang_major__, __clang_minor__, __clang_patchlevel__
#else
#define COMPILER "gcc " __VERSION__
#define COMPILER_VERSION __GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__
#endif

// ---- Facts

static Answer version_answer(int32_t major, int32_t minor, int32_t patch) {
    return (Answer){ANSWER_NUMBERS, .size = 3 * sizeof(int32_t), .numbers = {major, minor, patch}};
}

// A user can ask for another name, since some clients refuse to work with any but SuiteSparse's.
static const char *library_name(void) {
    const char *name = getenv("GRAPNEL_LIBRARY_NAME");
    return name && *name ? name : GxB_IMPLEMENTATION_NAME;
}

// The time of the build is left out, so that builds can be reproduced.
static Answer fact(int field) {
    switch (field) {
    case GrB_LIBRARY_VER_MAJOR: return number_answer(GxB_IMPLEMENTATION_MAJOR);
    case GrB_LIBRARY_VER_MINOR: return number_answer(GxB_IMPLEMENTATION_MINOR);
    case GrB_LIBRARY_VER_PATCH: return number_answer(GxB_IMPLEMENTATION_SUB);
    case GrB_API_VER_MAJOR: return number_answer(GxB_SPEC_MAJOR);
    case GrB_API_VER_MINOR: return number_answer(GxB_SPEC_MINOR);
    case GrB_API_VER_PATCH: return number_answer(GxB_SPEC_SUB);
    case GrB_BLOCKING_MODE:
        return number_answer(mode_blocks(library_mode()) ? GrB_BLOCKING : GrB_NONBLOCKING);
    case GxB_MODE: return number_answer((int32_t)library_mode());
    case GxB_LIBRARY_OPENMP: return number_answer(true);
    case GxB_NGPUS_MAX: return number_answer(0);
    case GxB_LIBRARY_VERSION:
        return version_answer(GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB);
    case GxB_API_VERSION: return version_answer(GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB);
    case GxB_COMPILER_VERSION: return version_answer(COMPILER_VERSION);
    case GN_LIBRARY_VERSION: return version_answer(GN_VERSION_MAJOR, GN_VERSION_MINOR, GN_VERSION_PATCH);
    case GxB_MALLOC_FUNCTION: return arena_field((Object *)GrB_GLOBAL, GxB_ARENA_MALLOC);
    case GxB_CALLOC_FUNCTION: return arena_field((Object *)GrB_GLOBAL, GxB_ARENA_CALLOC);
    case GxB_REALLOC_FUNCTION: return arena_field((Object *)GrB_GLOBAL, GxB_ARENA_REALLOC);
    case GxB_FREE_FUNCTION: return arena_field((Object *)GrB_GLOBAL, GxB_ARENA_FREE);
    case GxB_LIBRARY_NAME: return text_answer(library_name());
    case GxB_LIBRARY_DATE: return text_answer(GxB_IMPLEMENTATION_DATE);
    case GxB_LIBRARY_ABOUT: return text_answer(GxB_IMPLEMENTATION_ABOUT);
    case GxB_LIBRARY_LICENSE: return text_answer(GxB_IMPLEMENTATION_LICENSE);
    case GxB_LIBRARY_URL:
    case GxB_LIBRARY_COMPILE_DATE:
    case GxB_LIBRARY_COMPILE_TIME: return text_answer("");
    case GxB_API_DATE: return text_answer(GxB_SPEC_DATE);
    case GxB_API_ABOUT: return text_answer(GxB_SPEC_ABOUT);
    case GxB_API_URL: return text_answer("https://graphblas.org");
    case GxB_COMPILER_NAME: return text_answer(COMPILER);
    default: return context_field(GxB_CONTEXT_WORLD, field);
    }
}

// ---- Texts that are only stored

// A text that has been replaced stays in the list, since another thread may still be reading it.
typedef struct StoredText {
    struct StoredText *older;
    int field;
    char text[];
} StoredText;

static StoredText *_Atomic newest_text;

static bool is_stored_text(int field) {
    return field == GxB_JIT_CUDA_PREFACE || (field >= GxB_JIT_C_COMPILER_NAME && field <= GxB_JIT_ERROR_LOG &&
                                             field != GxB_JIT_C_CONTROL && field != GxB_JIT_USE_CMAKE);
}

static const char *stored_text(int field) {
    const StoredText *stored = newest_text;
    while (stored && stored->field != field)
        stored = stored->older;
    return stored ? stored->text : "";
}

GrB_Info global_set_text(int field, const char *text) {
    if (!is_stored_text(field))
        return refuse_setting(KIND_GLOBAL, field, "a string");
    if (strcmp(text, stored_text(field)) == 0)
        return GrB_SUCCESS;
    size_t size = strlen(text) + 1;
    StoredText *stored = memory_allocate(sizeof *stored + size, 1);
    if (!stored)
        return GrB_OUT_OF_MEMORY;
    stored->field = field;
    memcpy(stored->text, text, size);
    stored->older = newest_text;
    while (!atomic_compare_exchange_weak(&newest_text, &stored->older, stored))
        continue;
    return GrB_SUCCESS;
}

void global_fields_close(void) {
    for (StoredText *stored = atomic_exchange(&newest_text, NULL), *older = NULL; stored; stored = older) {
        older = stored->older;
        memory_free(stored);
    }
}

// ---- Settings

static struct {
    _Atomic int32_t jit_control;
    _Atomic bool jit_uses_cmake, counts_read_only;
    _Atomic double hyper_hash;
} unused = {.jit_control = GxB_JIT_OFF, .hyper_hash = 1024};

static Answer bitmap_switches(void) {
    Answer switches = {ANSWER_REALS, .size = sizeof switches.reals};
    for (size_t k = 0; k < GxB_NBITMAP_SWITCH; k++)
        switches.reals[k] = form_defaults.bitmap_switches[k];
    return switches;
}

Answer global_field(int field) {
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT: return orientation_answer(form_defaults.by_column);
    case GxB_HYPER_SWITCH: return real_answer(form_defaults.hyper_switch);
    case GxB_BITMAP_SWITCH: return bitmap_switches();
    case GxB_ROWINDEX_INTEGER_HINT:
    case GxB_COLINDEX_INTEGER_HINT:
    case GxB_OFFSET_INTEGER_HINT: return number_answer(form_defaults.width_hints[width_of_field(field)]);
    case GxB_BURBLE: return number_answer(trace_is_on());
    case GxB_PRINT_1BASED: return number_answer(printing.counts_from_one);
    case GxB_PRINTF: return handle_answer((void *)printing.print);
    case GxB_FLUSH: return handle_answer((void *)printing.flush);
    case GxB_HYPER_HASH: return real_answer(unused.hyper_hash);
    case GxB_JIT_C_CONTROL: return number_answer(unused.jit_control);
    case GxB_JIT_USE_CMAKE: return number_answer(unused.jit_uses_cmake);
    case GxB_INCLUDE_READONLY_STATISTICS: return number_answer(unused.counts_read_only);
    default: return is_stored_text(field) ? text_answer(stored_text(field)) : fact(field);
    }
}

GrB_Info global_set_number(int field, double value) {
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT:
        TRY(check_orientation(field, value));
        form_defaults.by_column = value == GxB_BY_COL;
        break;
    case GxB_HYPER_SWITCH: form_defaults.hyper_switch = (float)value; break;
    case GxB_ROWINDEX_INTEGER_HINT:
    case GxB_COLINDEX_INTEGER_HINT:
    case GxB_OFFSET_INTEGER_HINT:
        TRY(check_width(field, value));
        form_defaults.width_hints[width_of_field(field)] = (uint8_t)value;
        break;
    case GxB_BURBLE: trace_switch(value != 0); break;
    case GxB_PRINT_1BASED: printing.counts_from_one = value != 0; break;
    case GxB_HYPER_HASH: unused.hyper_hash = value; break;
    case GxB_JIT_C_CONTROL: unused.jit_control = (int32_t)fmin(fmax(value, GxB_JIT_OFF), GxB_JIT_ON); break;
    case GxB_JIT_USE_CMAKE: unused.jit_uses_cmake = value != 0; break;
    case GxB_INCLUDE_READONLY_STATISTICS: unused.counts_read_only = value != 0; break;
    default: return context_set_number(GxB_CONTEXT_WORLD, KIND_GLOBAL, field, value);
    }
    return GrB_SUCCESS;
}

static void set_bitmap_switches(const void *bytes) {
    double switches[GxB_NBITMAP_SWITCH] = DEFAULT_BITMAP_SWITCHES;
    if (bytes)
        memcpy(switches, bytes, sizeof switches);
    for (size_t k = 0; k < GxB_NBITMAP_SWITCH; k++)
        form_defaults.bitmap_switches[k] = (float)switches[k];
}

GrB_Info global_set_bytes(int field, const void *bytes, size_t size) {
    if (field == GxB_BITMAP_SWITCH && (!bytes || size >= GxB_NBITMAP_SWITCH * sizeof(double)))
        set_bitmap_switches(bytes);
    else if (field == GxB_PRINTF && size == sizeof(PrintFunction))
        printing.print = (PrintFunction)bytes;
    else if (field == GxB_FLUSH && size == sizeof(FlushFunction))
        printing.flush = (FlushFunction)bytes;
    else
        return context_set_bytes(GxB_CONTEXT_WORLD, KIND_GLOBAL, field, bytes, size);
    return GrB_SUCCESS;
}
