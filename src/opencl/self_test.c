// The test has a queue and buffers of its own, since no other thread may see the device before it has passed.
#include "opencl/self_test.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/trace.h"
#include "opencl/answers.h"
#include "opencl/compile.h"
#include "opencl/disk_cache.h"
#include "opencl/recipe.h"

extern const KernelFile prelude_cl, self_test_cl;

// ---- The cached verdict

typedef struct {
    char text[4 * DEVICE_TEXT_SIZE];
} Key;

static Key key_of(const DeviceDescription *device) {
    Key key;
    uint64_t source = hash_word(hash_bytes(prelude_cl.text, strlen(prelude_cl.text)),
                                hash_bytes(self_test_cl.text, strlen(self_test_cl.text)));
    (void)snprintf(
        key.text, sizeof key.text, "self-test of Grapnel %d.%d.%d, %016" PRIx64 "\n%s\n%s\n%s\n%d %d %d",
        GN_VERSION_MAJOR, GN_VERSION_MINOR, GN_VERSION_PATCH, source, device->platform_name, device->name,
        device->driver, device->device_class, device->info.has_fp64, device_uses_sub_groups(device));
    return key;
}

static Verdict recall(const DeviceDescription *device) {
    unsigned char cached = 0;
    return disk_cache_recall(key_of(device).text, &cached, 1) && cached <= VERDICT_WRONG ? (Verdict)cached
                                                                                         : VERDICT_UNKNOWN;
}

// A program's text follows from a description, so each test has its own.
static DeviceDescription as_tested(const DeviceDescription *device, bool uses_sub_groups) {
    DeviceDescription tested = *device;
    tested.sub_group_verdict = uses_sub_groups ? VERDICT_RIGHT : VERDICT_WRONG;
    return tested;
}

Verdict self_test_recall(const DeviceDescription *device) {
    DeviceDescription tested = as_tested(device, false);
    return recall(&tested);
}

Verdict self_test_recall_sub_groups(const DeviceDescription *device) {
    DeviceDescription tested = as_tested(device, true);
    return recall(&tested);
}

// ---- The known answers, by plain loops that share no code with the kernel

static void make_columns(uint32_t columns[TEST_COLUMNS]) {
    for (uint32_t k = 0; k < TEST_COLUMNS; k++)
        columns[k] = k * (k + 1) / 2 + 7;
}

static void answer_for_item(Answers *answers, const uint32_t *columns, uint32_t own) {
    uint32_t first = own * TEST_TERMS, group = own / TEST_GROUP_SIZE, alike = group * TEST_GROUP_SIZE;
    for (uint32_t k = first; k < first + TEST_TERMS; k++)
        if (columns[k] % 3 != 0) {
            answers->squares[own] += (uint64_t)columns[k] * columns[k];
            answers->group_sums[group] += (float)(columns[k] % 16 * (k % TEST_BATCH));
        }
    if (own % TEST_GROUP_SIZE > 0)
        answers->earlier[own] = answers->earlier[own - 1] + answers->squares[own - 1];
    while (columns[answers->ranks[own]] < own * 1000)
        answers->ranks[own]++;
    while (columns[(size_t)alike * TEST_TERMS] % TEST_TABLE != columns[first] % TEST_TABLE)
        alike++;
    answers->distinct[group] += alike == own;
}

static Verdict judge(const Answers *given, const uint32_t *columns) {
    Answers known = {0};
    for (uint32_t own = 0; own < TEST_ITEMS; own++)
        answer_for_item(&known, columns, own);
    for (uint32_t group = 0; group < TEST_GROUPS; group++)
        known.total += known.group_sums[group];
    for (uint32_t k = 0; k < TEST_BATCH; k++)
        known.copied += columns[k];
    if (memcmp(given, &known, offsetof(Answers, copied)) != 0)
        return VERDICT_WRONG;
    return given->copied == known.copied ? VERDICT_RIGHT : VERDICT_MISCOPIES_STRUCTS;
}

// ---- The device's answers

static GrB_Info compile_test(cl_program *program, const DeviceDescription *device, cl_context context) {
    Type *real = BUILTIN(FP32), *word = BUILTIN(UINT32);
    // A double holds every square exactly.
    Type *wide = device_has_fp64(device) ? BUILTIN(FP64) : BUILTIN(INT64);
    Function add = function_builtin(OP_PLUS, real), multiply = function_builtin(OP_TIMES, real),
             square = function_builtin(OP_TIMES, wide);
    Recipe recipe = {.file = &self_test_cl, .group_size = TEST_GROUP_SIZE};
    recipe_type(&recipe, "sum_t", real);
    recipe_function(&recipe, "add", &add, real, real, real);
    recipe_function(&recipe, "multiply", &multiply, real, BUILTIN(INT8), word);
    recipe_function(&recipe, "square", &square, BUILTIN(UINT64), word, word);
    recipe_type(&recipe, "slot_t", word);
    recipe_number(&recipe, "SLOT_BYTES", sizeof(uint32_t));
    char *source = recipe_text(&recipe, device);
    GrB_Info status =
        source ? compile_source(program, device, context, self_test_cl.name, source) : GrB_OUT_OF_MEMORY;
    memory_free(source);
    return status;
}

// A driver may accept a command that then fails, and tell of that only by the command's event.
static cl_int outcome_of(cl_event event) {
    cl_int state = CL_COMPLETE, code = clWaitForEvents(1, &event);
    if (code == CL_SUCCESS)
        code = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    clReleaseEvent(event);
    return code == CL_SUCCESS ? state : code;
}

static cl_int launch_and_read(Answers *answers, cl_command_queue queue, cl_kernel kernel,
                              const cl_mem buffers[2]) {
    const size_t items = TEST_ITEMS, group_size = TEST_GROUP_SIZE;
    const cl_ulong terms = TEST_TERMS;
    cl_event event = NULL;
    cl_int code = clSetKernelArg(kernel, 2, sizeof terms, &terms);
    for (cl_uint k = 0; k < 2 && code == CL_SUCCESS; k++)
        code = clSetKernelArg(kernel, k, sizeof(cl_mem), &buffers[k]);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group_size, 0, NULL, &event);
    if (code == CL_SUCCESS)
        code = outcome_of(event);
    if (code == CL_SUCCESS)
        code = clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, sizeof *answers, answers, 0, NULL, &event);
    return code == CL_SUCCESS ? outcome_of(event) : code;
}

static cl_int ask(Answers *answers, uint32_t *columns, const DeviceDescription *device, cl_context context,
                  cl_program program) {
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(context, device->id, 0, &code);
    cl_kernel kernel = queue ? clCreateKernel(program, "self_test", &code) : NULL;
    cl_mem buffers[2] = {NULL, NULL};
    if (kernel)
        buffers[0] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof *answers, answers, &code);
    if (buffers[0])
        buffers[1] =
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, TEST_COLUMNS * sizeof *columns, columns, &code);
    if (buffers[1])
        code = launch_and_read(answers, queue, kernel, buffers);
    for (size_t k = 0; k < 2 && buffers[k]; k++)
        clReleaseMemObject(buffers[k]);
    if (kernel)
        clReleaseKernel(kernel);
    if (queue)
        clReleaseCommandQueue(queue);
    return code;
}

static GrB_Info run(Verdict *verdict, const DeviceDescription *device, cl_context context) {
    static const char *const outcomes[] = {[VERDICT_RIGHT] = "passed",
                                           [VERDICT_MISCOPIES_STRUCTS] =
                                               "passed all but the struct copies of",
                                           [VERDICT_WRONG] = "failed"};
    double start = clock_seconds();
    uint32_t columns[TEST_COLUMNS];
    make_columns(columns);
    Answers answers = {0};
    cl_program program = NULL;
    TRY(compile_test(&program, device, context));
    cl_int code = ask(&answers, columns, device, context, program);
    clReleaseProgram(program);
    TRY(opencl_check(code, "the self-test"));

    *verdict = judge(&answers, columns);
    disk_cache_store(key_of(device).text, &(unsigned char){(unsigned char)*verdict}, 1);
    trace_line("%s %s the self-test%s in %.0f ms", device->name, outcomes[*verdict],
               device_uses_sub_groups(device) ? " on sub-groups" : "", 1e3 * (clock_seconds() - start));
    return GrB_SUCCESS;
}

GrB_Info self_test_run(Verdict *verdict, const DeviceDescription *device, cl_context context) {
    DeviceDescription tested = as_tested(device, false);
    return run(verdict, &tested, context);
}

Verdict self_test_run_on_sub_groups(const DeviceDescription *device, cl_context context) {
    DeviceDescription tested = as_tested(device, true);
    Verdict verdict = VERDICT_WRONG;
    return run(&verdict, &tested, context) == GrB_SUCCESS ? verdict : VERDICT_WRONG;
}
