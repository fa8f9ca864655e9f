// A recipe names a program, and a program has kernels. Both are prepared at their first launch and kept until
// the device closes. Entries are only ever added to the front of a list, so finding one takes no lock.
//
// A thread that prepares a kernel holds only the lock of that program. Threads that want the same program
// wait for it, so it is compiled once. A launch of a prepared kernel never takes that lock.
#include "opencl/program.h"

#include "base/background.h"
#include "base/hash.h"
#include "base/memory.h"
#include "opencl/compile.h"
#include "opencl/device_state.h"

typedef struct Program {
    BackgroundJob compilation; // comes first, so that the job is its program
    const Device *device;
    Recipe recipe;
    bool use_ptx, has_fp64; // a benchmark or a test may change these settings between launches
    struct Program *next;
    pthread_mutex_t preparation_lock;
    _Atomic cl_program handle;    // NULL until it has compiled
    atomic_bool is_uncached;      // the disk cache has been asked for it
    atomic_bool failed_unwatched; // it did not compile in the background, where nobody could be told
    struct Kernel *_Atomic kernels;
} Program;

// A name is a string literal, so its address identifies it. Two literals with one text get a kernel each.
struct Kernel {
    const char *name;
    const Program *program;
    cl_kernel handle;
    struct Kernel *next;

    // A cl_kernel keeps its arguments, so one thread at a time may set them and enqueue it.
    pthread_mutex_t argument_lock;
    bool has_arguments;     // the cl_kernel holds the bytes below
    uint64_t pool_releases; // the pool's count of releases when they were set
    char argument_bytes[ARGUMENT_BYTES];
};

// ---- Arguments

static size_t aligned(size_t offset) {
    return divide_up(offset, sizeof(cl_mem)) * sizeof(cl_mem);
}

void arguments_add_block(KernelArguments *arguments, Block *block, bool writes) {
    cl_mem memory = block ? block->memory : NULL;
    arguments_add_value(arguments, &memory, sizeof memory);
    if (block)
        arguments->accesses[arguments->access_count++] = (Access){block, writes};
}

void arguments_add_value(KernelArguments *arguments, const void *value, size_t size) {
    size_t start = arguments->count ? aligned(arguments->ends[arguments->count - 1]) : 0;
    memcpy(arguments->bytes + start, value, size);
    arguments->ends[arguments->count++] = (uint16_t)(start + size);
}

// Only the arguments that differ from the last launch's are set. A new cl_mem may have the address of one
// that has been released, so after any release they are all set.
static GrB_Info set_arguments(Device *device, Kernel *kernel, const KernelArguments *arguments) {
    TRY(opencl_check_alive());
    uint64_t releases = device->pool.releases;
    bool may_skip = kernel->has_arguments && kernel->pool_releases == releases;
    kernel->pool_releases = releases;
    for (cl_uint k = 0; k < arguments->count; k++) {
        size_t start = k ? aligned(arguments->ends[k - 1]) : 0, size = arguments->ends[k] - start;
        const char *value = arguments->bytes + start;
        if (may_skip && memcmp(kernel->argument_bytes + start, value, size) == 0)
            continue;
        TRY(opencl_check(clSetKernelArg(kernel->handle, k, size, value), kernel->name));
        memcpy(kernel->argument_bytes + start, value, size);
    }
    return GrB_SUCCESS;
}

// ---- Finding and preparing

static bool is_built_from(const Program *program, const Recipe *recipe) {
    return program->recipe.file == recipe->file && program->recipe.count == recipe->count &&
           program->recipe.group_size == recipe_group_size(recipe) &&
           memcmp(program->recipe.bindings, recipe->bindings, recipe->count * sizeof(Binding)) == 0 &&
           program->recipe.list_length == recipe->list_length &&
           memcmp(program->recipe.list, recipe->list, recipe->list_length * sizeof *recipe->list) == 0 &&
           program->use_ptx == device_tuning()->use_ptx && program->has_fp64 == opencl_has_fp64();
}

static Program *find_program(Program *list, const Recipe *recipe) {
    while (list && !is_built_from(list, recipe))
        list = list->next;
    return list;
}

static void compile_as_job(BackgroundJob *job);

static Program *insert_program(const Device *device, Program *_Atomic *bucket, const Recipe *recipe) {
    Program *program = memory_allocate_zeroed(1, sizeof *program);
    if (!program)
        return NULL;
    program->compilation.run = compile_as_job;
    program->device = device;
    program->recipe = *recipe;
    program->recipe.group_size = recipe_group_size(recipe);
    program->use_ptx = device_tuning()->use_ptx;
    program->has_fp64 = opencl_has_fp64();
    program->next = *bucket;
    pthread_mutex_init(&program->preparation_lock, NULL);
    *bucket = program;
    return program;
}

static uint64_t hash_of(const Recipe *recipe) {
    return hash_word(hash_bytes(recipe->bindings, recipe->count * sizeof(Binding)), (uintptr_t)recipe->file) ^
           hash_bytes(recipe->list, recipe->list_length * sizeof *recipe->list);
}

// The program may not have been compiled yet. It is NULL if there is no memory.
static Program *program_for(Device *device, const Recipe *recipe) {
    Programs *programs = &device->programs;
    Program *_Atomic *bucket = &programs->buckets[hash_of(recipe) % PROGRAM_BUCKETS];
    Program *program = find_program(*bucket, recipe);
    if (program)
        return program;
    pthread_mutex_lock(&programs->insertion_lock);
    program = find_program(*bucket, recipe);
    if (!program)
        program = insert_program(device, bucket, recipe);
    pthread_mutex_unlock(&programs->insertion_lock);
    return program;
}

static Kernel *find_kernel(Program *program, const char *name) {
    Kernel *kernel = program->kernels;
    while (kernel && kernel->name != name)
        kernel = kernel->next;
    return kernel;
}

// A failure leaves the program without a handle, so the next launch tries again.
static GrB_Info compile(Program *program) {
    const Recipe *recipe = &program->recipe;
    char *source = recipe_text(recipe, program->device->description);
    cl_program handle = NULL;
    GrB_Info status = source ? compile_program(&handle, recipe->file->name, source) : GrB_OUT_OF_MEMORY;
    memory_free(source);
    if (status == GrB_SUCCESS)
        program->handle = handle;
    return status == GrB_PANIC && recipe_has_user_source(recipe) ? USER_SOURCE_IS_BROKEN : status;
}

// The caller holds the program's lock. Another thread may have prepared the kernel while it waited for that.
static GrB_Info prepare_kernel(Kernel **result, Program *program, const char *name) {
    *result = find_kernel(program, name);
    if (*result)
        return GrB_SUCCESS;
    if (!program->handle)
        TRY(compile(program));
    cl_int code = CL_SUCCESS;
    cl_kernel handle = clCreateKernel(program->handle, name, &code);
    TRY(opencl_check(code, "clCreateKernel"));
    Kernel *kernel = memory_allocate(1, sizeof *kernel);
    if (!kernel) {
        clReleaseKernel(handle);
        return GrB_OUT_OF_MEMORY;
    }
    opencl_count_objects(1);
    *kernel = (Kernel){.name = name, .program = program, .handle = handle, .next = program->kernels};
    pthread_mutex_init(&kernel->argument_lock, NULL);
    program->kernels = kernel;
    *result = kernel;
    return GrB_SUCCESS;
}

// ---- Compiling in the background

static void compile_as_job(BackgroundJob *job) {
    Program *program = (Program *)job;
    pthread_mutex_lock(&program->preparation_lock);
    program->failed_unwatched = !program->handle && compile(program) != GrB_SUCCESS;
    pthread_mutex_unlock(&program->preparation_lock);
}

static bool is_on_disk(const Device *device, const Recipe *recipe) {
    char *source = device_tuning()->cache_binaries ? recipe_text(recipe, device->description) : NULL;
    bool is_cached = source && compile_is_cached(source);
    memory_free(source);
    return is_cached;
}

static bool is_at_hand(Program *program) {
    if (program->handle || program->is_uncached)
        return program->handle != NULL;
    program->is_uncached = !is_on_disk(program->device, &program->recipe);
    return !program->is_uncached;
}

// A task that lacks one program tends to lack a few more, so it waits only if it could afford all of those.
static bool will_wait_for(Program *program, Patience *patience) {
    enum { PROGRAMS_PER_TASK = 4 };
    double compiling = 1e-3 * tuning.compile_ms;
    if (!patience || program->failed_unwatched || is_at_hand(program))
        return true;
    if (patience->seconds < PROGRAMS_PER_TASK * compiling)
        return patience->orders && !background_ask(&program->compilation, patience->seconds);
    patience->seconds -= compiling;
    return true;
}

// A call site usually repeats its recipe, so the kernel that was last launched under this name is tried
// before the recipe is hashed.
GrB_Info program_prepare(Kernel **kernel, Device *device, const Recipe *recipe, const char *name,
                         Patience *patience) {
    Kernel *_Atomic *recent = &device->programs.recent[hash_word(0, (uintptr_t)name) % RECENT_KERNELS];
    *kernel = *recent;
    if (*kernel && (*kernel)->name == name && is_built_from((*kernel)->program, recipe))
        return GrB_SUCCESS;
    Program *program = program_for(device, recipe);
    if (!program)
        return status_in(name, GrB_OUT_OF_MEMORY);
    *kernel = find_kernel(program, name);
    if (!*kernel) {
        if (!will_wait_for(program, patience))
            return KERNEL_IS_NOT_READY;
        pthread_mutex_lock(&program->preparation_lock);
        GrB_Info status = prepare_kernel(kernel, program, name);
        pthread_mutex_unlock(&program->preparation_lock);
        TRY(status_in(name, status));
    }
    *recent = *kernel;
    return GrB_SUCCESS;
}

// ---- Programs that can wait until they are hot

// A program is ordered only once, so that it does not keep overtaking those that nothing stands in for.
bool program_is_hot(Device *device, const Recipe *recipe, double heat, bool in_background) {
    static const double heat_to_order = 0.125;
    Programs *programs = &device->programs;
    uint64_t hash = hash_of(recipe);
    Program *program = find_program(programs->buckets[hash % PROGRAM_BUCKETS], recipe);
    if (program && program->handle)
        return true;
    pthread_mutex_lock(&programs->insertion_lock);
    double before = heat_add(&programs->heat, hash, heat);
    pthread_mutex_unlock(&programs->insertion_lock);
    if (before == 0 && is_on_disk(device, recipe))
        return true;
    if (!in_background)
        return before + heat >= 1;
    if (program || before + heat < heat_to_order)
        return false;
    program = program_for(device, recipe);
    return program && !background_ask(&program->compilation, 1e-3 * tuning.compile_ms * (before + heat));
}

// ---- Launching

typedef struct {
    cl_kernel kernel;
    size_t items, group_size;
} Launch;

static cl_int enqueue_launch(cl_command_queue handle, const void *data, cl_event *event) {
    const Launch *launch = data;
    return clEnqueueNDRangeKernel(handle, launch->kernel, 1, NULL, &launch->items, &launch->group_size, 0,
                                  NULL, event);
}

GrB_Info program_launch(Device *device, Kernel *kernel, uint64_t groups, const KernelArguments *arguments) {
    size_t group_size = kernel->program->recipe.group_size;
    Launch launch = {kernel->handle, groups * group_size, group_size};
    pthread_mutex_lock(&kernel->argument_lock);
    GrB_Info status = set_arguments(device, kernel, arguments);
    if (status == GrB_SUCCESS)
        status = queue_submit(
            (Command){kernel->name, enqueue_launch, &launch, arguments->accesses, arguments->access_count},
            NULL);
    kernel->has_arguments = status == GrB_SUCCESS;
    pthread_mutex_unlock(&kernel->argument_lock);
    return status;
}

// ---- Closing

static void free_program(Program *program) {
    for (Kernel *kernel = program->kernels, *next = NULL; kernel; kernel = next) {
        next = kernel->next;
        clReleaseKernel(kernel->handle);
        opencl_count_objects(-1);
        pthread_mutex_destroy(&kernel->argument_lock);
        memory_free(kernel);
    }
    if (program->handle) {
        clReleaseProgram(program->handle);
        opencl_count_objects(-1);
    }
    pthread_mutex_destroy(&program->preparation_lock);
    memory_free(program);
}

void programs_close(Device *device) {
    Programs *programs = &device->programs;
    memset(&programs->heat, 0, sizeof programs->heat);
    for (size_t k = 0; k < RECENT_KERNELS; k++)
        programs->recent[k] = NULL;
    for (size_t k = 0; k < PROGRAM_BUCKETS; k++)
        while (programs->buckets[k]) {
            Program *program = programs->buckets[k];
            programs->buckets[k] = program->next;
            free_program(program);
        }
    if (programs->side_context) {
        clReleaseContext(programs->side_context);
        opencl_count_objects(-1);
    }
    programs->side_context = NULL;
}
