#include "api/objects/context.h"

GxB_Context GxB_CONTEXT_WORLD =
    &(struct GB_Context_opaque){.object = {.kind = KIND_CONTEXT, .labels = {"GxB_CONTEXT_WORLD"}},
                                .threads = &world_threads,
                                .gpu_id = -1};

// ---- Fields

Answer context_field(GxB_Context context, int field) {
    switch (field) {
    case GxB_NTHREADS: return number_answer(thread_limit_of(context->threads));
    case GxB_CHUNK: return real_answer(context->threads->chunk);
    case GxB_GPU_ID: return number_answer(context->gpu_id);
    case GxB_NGPUS: return number_answer(0);
    case GxB_GPU_IDS: {
        Answer ids = {ANSWER_NUMBERS, .size = sizeof ids.numbers};
        for (size_t k = 0; k < GPU_ID_COUNT; k++)
            ids.numbers[k] = context->gpu_ids[k];
        return ids;
    }
    default: return NO_ANSWER;
    }
}

GrB_Info context_set_number(GxB_Context context, Kind kind, int field, double value) {
    switch (field) {
    case GxB_NTHREADS: context->threads->limit = value < 1 ? 1 : (int)value; break;
    case GxB_CHUNK: context->threads->chunk = value >= 1 ? value : DEFAULT_CHUNK; break;
    case GxB_GPU_ID: context->gpu_id = value < 0 ? -1 : (int32_t)value; break;
    case GxB_NGPUS:
        return value > 0 ? FAIL(GrB_INVALID_VALUE, "GxB_NGPUS counts CUDA devices, and must be 0; "
                                                   "gn_device_select chooses an OpenCL device")
                         : GrB_SUCCESS;
    default: return refuse_setting(kind, field, "a number");
    }
    return GrB_SUCCESS;
}

GrB_Info context_set_bytes(GxB_Context context, Kind kind, int field, const void *bytes, size_t size) {
    if (field != GxB_GPU_IDS)
        return refuse_bytes(kind, field, size);
    int32_t ids[GPU_ID_COUNT] = {0};
    if (bytes)
        memcpy(ids, bytes, lesser(size, sizeof ids));
    for (size_t k = 0; k < GPU_ID_COUNT; k++)
        context->gpu_ids[k] = ids[k];
    return GrB_SUCCESS;
}

GrB_Info GxB_Context_new(GxB_Context *handle) {
    TRY(status_in(__func__, check_new_handle(handle)));
    GxB_Context context = *handle = object_new(KIND_CONTEXT, sizeof *context, NULL);
    if (!context)
        return status_in(__func__, GrB_OUT_OF_MEMORY);
    context->threads = &context->own_threads;
    context->own_threads.limit = thread_limit_of(&world_threads);
    context->own_threads.chunk = world_threads.chunk;
    context->gpu_id = GxB_CONTEXT_WORLD->gpu_id;
    for (size_t k = 0; k < GPU_ID_COUNT; k++)
        context->gpu_ids[k] = GxB_CONTEXT_WORLD->gpu_ids[k];
    return GrB_SUCCESS;
}

// ---- Engaging. A thread holds a reference to its context, so another thread may free that at any time.

static pthread_key_t engaged_key;
static _Atomic bool has_key;

static void release_engaged(void *context) {
    threads_engage(NULL);
    object_release(context);
}

static void create_key(void) {
    has_key = pthread_key_create(&engaged_key, release_engaged) == 0;
}

static GxB_Context engaged_context(void) {
    return has_key ? pthread_getspecific(engaged_key) : NULL;
}

GxB_Context context_current(void) {
    GxB_Context engaged = engaged_context();
    return engaged ? engaged : GxB_CONTEXT_WORLD;
}

void context_leave(GxB_Context context) {
    GxB_Context engaged = engaged_context();
    if (engaged && (!context || context == engaged)) {
        (void)pthread_setspecific(engaged_key, NULL);
        release_engaged(engaged);
    }
}

static GrB_Info engage(GxB_Context context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    TRY(check_handle(context, KIND_CONTEXT, "the context"));
    pthread_once(&once, create_key);
    GxB_Context before = engaged_context();
    if (!has_key || pthread_setspecific(engaged_key, context == GxB_CONTEXT_WORLD ? NULL : context) != 0)
        return FAIL(GrB_OUT_OF_MEMORY, "not enough memory to keep a context for this thread");
    object_retain(context);
    threads_engage(context->threads);
    object_release(before);
    return GrB_SUCCESS;
}

static GrB_Info disengage(GxB_Context context) {
    TRY(check_optional(context, KIND_CONTEXT, "the context"));
    GxB_Context engaged = engaged_context();
    if (engaged && context && context != engaged && context != GxB_CONTEXT_WORLD)
        return FAIL(GrB_INVALID_VALUE, "this thread has engaged another context");
    context_leave(NULL);
    return GrB_SUCCESS;
}

GrB_Info GxB_Context_engage(GxB_Context context) {
    return status_in(__func__, engage(context));
}

GrB_Info GxB_Context_disengage(GxB_Context context) {
    return status_in(__func__, disengage(context));
}
