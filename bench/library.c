#include "library.h"

#include <dlfcn.h>

#include "check.h"
#include "grapnel_core.h"

const Library *library_open_grapnel(void) {
    static Library library;
    if (GrB_init(GrB_NONBLOCKING) != GrB_SUCCESS)
        die("%s", gn_last_error());
#define BIND(name) library.name = GrB_##name;
    LIBRARY_FUNCTIONS(BIND)
    LIBRARY_OBJECTS(BIND)
#define BIND_EXTENSION(name) library.name = GxB_##name;
    EXTENSION_FUNCTIONS(BIND_EXTENSION)
    EXTENSION_OBJECTS(BIND_EXTENSION)
    RECENT_FUNCTIONS(BIND_EXTENSION)
    return &library;
}

static void *find_symbol(void *handle, const char *prefix, const char *name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s_%s", prefix, name);
    void *address = dlsym(handle, symbol);
    if (!address)
        die("%s", dlerror());
    return address;
}

static GrB_Info (*suitesparse_set)(GrB_Vector v, int32_t value, int field);

// The numbers are those of SuiteSparse 9, which is the first to have that function.
static void hint_to_suitesparse(GrB_Vector v, StorageHint hint) {
    enum { SPARSITY_CONTROL = 7036, SPARSE = 2, BITMAP = 4, FULL = 8 };
    static const int32_t values[] = {
        [HINT_SPARSE] = SPARSE, [HINT_BITMAP] = BITMAP, [HINT_BITMAP_OR_FULL] = BITMAP + FULL};
    CHECK(suitesparse_set(v, values[hint], SPARSITY_CONTROL));
}

// SuiteSparse finds its own GrB_ names through the dynamic linker, so this program must export none.
const Library *library_open_suitesparse(const char *path) {
    static Library library;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        die("%s", dlerror());
    __typeof__(GrB_init) *init = (__typeof__(init))find_symbol(handle, "GrB", "init");
    if (init(GrB_NONBLOCKING) != GrB_SUCCESS)
        die("%s: GrB_init failed", path);
#define LOAD_FUNCTION(name) library.name = (__typeof__(library.name))find_symbol(handle, prefix, #name);
#define LOAD_OBJECT(name) library.name = *(__typeof__(library.name) *)find_symbol(handle, prefix, #name);
    const char *prefix = "GrB";
    LIBRARY_FUNCTIONS(LOAD_FUNCTION)
    LIBRARY_OBJECTS(LOAD_OBJECT)
    prefix = "GxB";
    EXTENSION_FUNCTIONS(LOAD_FUNCTION)
    EXTENSION_OBJECTS(LOAD_OBJECT)
#define LOAD_IF_THERE(name) library.name = (__typeof__(library.name))dlsym(handle, "GxB_" #name);
    RECENT_FUNCTIONS(LOAD_IF_THERE)
    suitesparse_set = (__typeof__(suitesparse_set))dlsym(handle, "GrB_Vector_set_INT32");
    library.hint_storage = suitesparse_set ? hint_to_suitesparse : NULL;
    return &library;
}
