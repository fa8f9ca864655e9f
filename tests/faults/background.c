// Schedules, asynchronous copies, and exchange with the caller's OpenCL code.
#include "scenario.h"

static const int32_t uploaded[N] = {4, 1, 2, [N - 1] = 7};
static const GrB_Index halves[] = {N / 2, N / 2};
static int32_t downloaded[CELLS];

static GrB_Info count_c(void *world) {
    World *w = world;
    return GrB_Matrix_nvals(&w->count, w->C);
}

// Two chains, in which each object is written once, so that it may run again after a failure.
static GrB_Info record_calls(World *w) {
    const gn_layout *layout = GN_LAYOUT(.type = GrB_INT32);
    TRY(gn_schedule_begin(w->schedule));
    TRY(gn_vector_upload(w->v, uploaded, N, layout, NULL));
    TRY(GrB_mxv(w->w, NULL, NULL, w->semiring, w->A, w->v, NULL));
    TRY(gn_schedule_name_task(w->schedule, "product"));
    TRY(gn_vector_download(downloaded, N, layout, w->w, NULL));
    TRY(GrB_eWiseAdd(w->C, NULL, NULL, w->plus, w->A, w->B, NULL));
    TRY(gn_schedule_add_callback(w->schedule, count_c, w, (gn_task_use[]){GN_READS(w->C)}, 1));
    TRY(GrB_Matrix_setElement(w->K, 5, 1, 1));
    return gn_schedule_end(w->schedule);
}

static GrB_Info record(World *w) {
    TRY(gn_schedule_new(&w->schedule));
    GrB_Info status = record_calls(w);
    if (status != GrB_SUCCESS)
        gn_schedule_free(&w->schedule);
    return status;
}

static GrB_Info note_download(World *w, GrB_Info status) {
    if (status == GrB_SUCCESS)
        w->answer = downloaded[0] + 100.0 * downloaded[3];
    return status;
}

static GrB_Info run(World *w) {
    downloaded[0] = downloaded[3] = -1;
    TRY(gn_schedule_submit(w->schedule));
    return note_download(w, gn_schedule_wait(w->schedule));
}

static gn_event *event;

static GrB_Info await(GrB_Info started) {
    GrB_Info status = started == GrB_SUCCESS ? gn_event_wait(event) : started;
    gn_event_free(&event);
    return status;
}

STEP(copy_later, await(gn_matrix_copy(w->C, w->A, NULL, &event)))
STEP(upload_later, await(gn_vector_upload(w->w, uploaded, N, GN_LAYOUT(.type = GrB_INT32), &event)))
STEP(download_later, note_download(w, await(gn_matrix_download(downloaded, CELLS,
                                                               GN_LAYOUT(.type = GrB_INT32), w->A, &event))))

// ---- Exchange

static GrB_Info share_context(World *w) {
    cl_context context = NULL;
    cl_device_id device = NULL;
    TRY(gn_cl_get_context(&context, &device));
    TRY(gn_cl_use_context(context, device));
    return gn_device_select(w->device);
}

static GrB_Info share_queue(World *w) {
    cl_command_queue queue = NULL;
    (void)w;
    TRY(gn_cl_get_queue(&queue));
    return gn_cl_use_queue(queue);
}

STEP(hand_out_a, gn_cl_matrix_share(&w->buffers, w->A))
STEP(hand_out_c, gn_cl_matrix_share(&w->buffers, w->C))
STEP(hand_out_w, gn_cl_vector_share(&w->buffers, w->w))
STEP(wrap_csr, gn_cl_wrap_csr(&w->made, w->type, N, N, &w->buffers))
STEP(wrap_matrix, gn_cl_wrap_matrix(&w->made, w->type, N, N, w->buffers.values, NULL))
STEP(wrap_vector, gn_cl_wrap_vector(&w->made_vector, w->type, N, w->buffers.values, NULL))
STEP(read_wrapped, GrB_mxv(w->w, NULL, NULL, w->semiring, w->made, w->u, NULL))
STEP(multiply_c, GrB_mxm(w->C, w->mask, w->accum, w->semiring, w->A, w->B, NULL))
STEP(transpose_c, GrB_transpose(w->C, NULL, NULL, w->C, NULL))
STEP(split_a, GxB_Matrix_split(w->tiles, 2, 2, halves, halves, w->A, NULL))
STEP(join_in_c, GxB_Matrix_concat(w->C, w->tiles, 2, 2, NULL))
STEP(set_in_c, GrB_Matrix_setElement(w->C, 9, 1, 2))
STEP(add_to_w, GrB_eWiseAdd(w->w, w->vector_mask, w->accum, w->plus, w->u, w->v, NULL))
STEP(event_of_c, gn_cl_matrix_event(&w->event, w->C))
STEP(event_of_w, gn_cl_vector_event(&w->event, w->w))
STEP(wait_for_event, gn_cl_wait_for(1, &w->event))
STEP(c_has_changed, gn_cl_matrix_mark_changed(w->C, w->event))
STEP(w_has_changed, gn_cl_vector_mark_changed(w->w, NULL))
STEP(detach_c, gn_cl_matrix_detach(w->C))
STEP(detach_w, gn_cl_vector_detach(w->w))
STEP(start_timing, gn_implementation_set_timing(true))
STEP(read_timing, gn_implementation_seconds(&(double){0}, 0))

static const Setting iso = {.name = "iso", .shape = ISO, .uses_slabs = true};
static const Setting full = {.name = "full", .shape = FULL, .uses_slabs = true};
static const Setting updated = {.name = "updated", .shape = FULL, .is_masked = true, .accumulates = true};

#define EXCHANGE(title, suited, ...) \
    { .name = (title), .steps = {__VA_ARGS__}, .setting = (suited), .needs_device = true }

const Scenario background_scenarios[] = {
    {.name = "schedule", .steps = {record, run}, .is_piecemeal = true},
    {.name = "copy_later", .steps = {copy_later}},
    {.name = "upload_later", .steps = {upload_later}},
    {.name = "download_later", .steps = {download_later}},
    {.name = "timing", .steps = {start_timing, add_to_w, world_wait, read_timing}},
    EXCHANGE("shared_queue", &full, share_context, share_queue, event_of_w, wait_for_event, add_to_w),
    EXCHANGE("wrapped_csr", &iso, hand_out_a, wrap_csr, read_wrapped),
    EXCHANGE("wrapped_output", &full, hand_out_c, multiply_c, transpose_c, set_in_c, event_of_c,
             c_has_changed, detach_c),
    EXCHANGE("wrapped_join", &full, hand_out_c, split_a, join_in_c),
    EXCHANGE("wrapped_twice", &updated, hand_out_c, wrap_matrix, multiply_c, read_wrapped),
    EXCHANGE("wrapped_vector", &updated, hand_out_w, wrap_vector, add_to_w, w_has_changed, detach_w),
    {0}};
