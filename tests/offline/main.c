// Runs every kernel file with the sizes of a GPU other than NVIDIA's, on whatever OpenCL device there is, and
// compares the results with the CPU's. It leaves the programs' text in the folder, and prints their paths.
// Usage: grapnel_programs FOLDER
#include "capture.h"
#include "grapnel_cl.h"
#include "opencl/prices.h"
#include "opencl/program.h"
#include "plain/tour.h"
#include "support/settings.h"

static bool is_right(const Stop *stop, GrB_Type type) {
    uint64_t digests[2];
    for (size_t k = 0; k < 2; k++) {
        const char *device = k ? "opencl" : "cpu";
        MUST(gn_device_select(device));
        stop_pin(stop, device);
        digests[k] = stop_visit(stop, type);
    }
    if (digests[0] != digests[1])
        fprintf(stderr, "wrong answer: %s\n", stop->name);
    return digests[0] == digests[1];
}

// Those whose local memory or atomics depend on the width of a value.
static bool depends_on_width(const Stop *stop) {
    return strstr("mxv_by_full mxm_of_full shortest_paths", stop->name) ||
           (stop->pin && strcmp(stop->pin, "mxv_push") == 0);
}

static uint64_t wrap_own_buffers(Scene *scene) {
    enum { N = 20 };
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    GrB_Matrix A = skewed_matrix(scene, N, N), *wrapped = scene_matrix(scene);
    MUST(gn_cl_matrix_share(&buffers, A));
    MUST(gn_cl_wrap_csr(wrapped, scene->type, N, N, &buffers));
    return digest_of_matrix(*wrapped);
}

// Only NVIDIA's devices launch this kernel, but its text must suit every compiler.
static void compile_post(void) {
    extern const KernelFile post_cl;
    Kernel *kernel = NULL;
    MUST(program_prepare(&kernel, device_if_open(), &(Recipe){.file = &post_cl}, "post_bytes", NULL));
}

// ---- The largest type that kernels compute with

typedef struct {
    int32_t parts[DEVICE_VALUE_LIMIT / sizeof(int32_t)];
} Large;

static void add_large(void *z, const void *x, const void *y) {
    for (size_t k = 0; k < sizeof(Large) / sizeof(int32_t); k++)
        ((Large *)z)->parts[k] = ((const Large *)x)->parts[k] + ((const Large *)y)->parts[k];
}

// The square of a full matrix, with addition for both operators, and the sum of its entries.
static uint64_t square_large_values(Scene *scene) {
    enum { N = 3 };
    GrB_Type type = NULL;
    GrB_BinaryOp add = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Semiring semiring = NULL;
    Large sum = {{0}};
    MUST(GxB_Type_new(&type, sizeof(Large), "Large", "typedef struct { int32_t parts[32]; } Large;"));
    MUST(GxB_BinaryOp_new(&add, add_large, type, type, type, "add_large",
                          "void add_large(Large *z, const Large *x, const Large *y) {"
                          "    for (int k = 0; k < 32; k++) z->parts[k] = x->parts[k] + y->parts[k]; }"));
    MUST(GrB_Monoid_new_UDT(&monoid, add, &sum));
    MUST(GrB_Semiring_new(&semiring, monoid, add));
    Large values[N * N] = {{{1}}, {{2}}, {{3}}, {{4}}, {{5}}};
    GrB_Matrix *A = scene_matrix(scene);
    MUST(GrB_Matrix_new(A, type, N, N));
    MUST(gn_matrix_upload(*A, values, sizeof values / sizeof(Large), NULL, NULL));
    MUST(GrB_mxm(*A, NULL, NULL, semiring, *A, *A, NULL));
    MUST(GrB_Matrix_reduce_UDT(&sum, NULL, monoid, *A, NULL));
    MUST(GrB_free(&semiring));
    MUST(GrB_free(&monoid));
    MUST(GrB_free(&add));
    MUST(GrB_free(&type));
    return (uint64_t)sum.parts[0];
}

// Half and complex numbers are left out of the programs that bind neither.
static uint64_t square_in_other_types(Scene *scene) {
    enum { N = 20 };
    GrB_Vector u = spaced_vector(scene, N, 1), *halves = scene_vector(scene);
    MUST(GrB_Vector_new(halves, gn_FP16, N));
    MUST(GrB_eWiseMult(*halves, NULL, NULL, GxB_TIMES_FC32, u, u, NULL));
    return digest_of_vector(*halves);
}

// Mathematics is left out of the programs that use none. Rounding is exact on every device.
static uint64_t round_complex_numbers(Scene *scene) {
    enum { N = 20 };
    GrB_Vector u = spaced_vector(scene, N, 1);
    MUST(GrB_apply(u, NULL, NULL, GxB_CEIL_FC32, u, NULL));
    return digest_of_vector(u);
}

int main(int argc, char **argv) {
    static const Stop others[] = {{"wrap_own_buffers", NULL, wrap_own_buffers},
                                  {"square_large_values", "mxm_blocks", square_large_values},
                                  {"square_in_other_types", NULL, square_in_other_types},
                                  {"round_complex_numbers", NULL, round_complex_numbers}};
    if (argc != 2) {
        fputs("usage: grapnel_programs FOLDER\n", stderr);
        return 2;
    }
    capture_into(argv[1]);
    // No verdict can be cached there, so the self-test is compiled too.
    setenv("GRAPNEL_CACHE_DIR", "/dev/null", true);
    MUST(GrB_init(GrB_NONBLOCKING));
    MUST(gn_device_select("opencl"));
    require_intended_driver(gn_device_in_use()->platform, gn_device_in_use()->driver);
    MUST(prices_learn(device_if_open()));
    tuning_adopt(CLASS_OTHER_GPU);
    compile_post();
    unsigned passed = 0, failed = 0;
    for (const Stop *stop = tour; stop < tour + tour_length; stop++)
        ++*(is_right(stop, GrB_FP32) ? &passed : &failed);
    for (const Stop *stop = others; stop < others + LENGTH_OF(others); stop++)
        ++*(is_right(stop, GrB_FP32) ? &passed : &failed);
    for (const Stop *stop = tour; stop < tour + tour_length; stop++)
        if (depends_on_width(stop))
            ++*(is_right(stop, GrB_FP64) ? &passed : &failed);
    fprintf(stderr, "%u programs on %s: %u passed, %u failed\n", programs_captured(),
            gn_device_in_use()->name, passed, failed);
    MUST(GrB_finalize());
    return failed ? 1 : 0;
}
