// These functions record schedules, submit them and wait for them.
#include "api/runtime/schedule.h"

#include "api/check.h"
#include "core/schedule/order.h"
#include "core/schedule/workers.h"

GrB_Info check_not_in_callback(void) {
    if (schedule_is_running_here())
        return FAIL(GrB_INVALID_VALUE, "a callback cannot record, start or wait for a schedule or an event");
    return GrB_SUCCESS;
}

static GrB_Info check_schedule(const Schedule *schedule) {
    TRY(check_running());
    TRY(check_pointer(schedule, "the handle"));
    return schedule_is_inherited(schedule)
               ? FAIL(GrB_INVALID_OBJECT, "it was made before this process was forked")
               : GrB_SUCCESS;
}

static GrB_Info check_idle(Schedule *schedule) {
    TRY(check_schedule(schedule));
    TRY(check_not_in_callback());
    if (schedule->is_being_recorded)
        return FAIL(GrB_INVALID_VALUE, "the schedule is being recorded");
    return schedule_is_over(schedule, false) ? GrB_SUCCESS
                                             : FAIL(GrB_INVALID_VALUE, "the schedule is still running");
}

static GrB_Info check_recording(const Schedule *schedule) {
    TRY(check_schedule(schedule));
    return schedule == schedule_being_recorded()
               ? GrB_SUCCESS
               : FAIL(GrB_INVALID_VALUE, "this thread is not recording the schedule");
}

GrB_Info gn_schedule_new(gn_schedule **schedule) {
    TRY(status_in(__func__, check_new_handle(schedule)));
    *schedule = schedule_new();
    return status_in(__func__, *schedule ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
}

void gn_schedule_free(gn_schedule **schedule) {
    if (schedule && *schedule && schedule_is_inherited(*schedule))
        *schedule = NULL;
    if (!schedule || !*schedule || !schedule_is_over(*schedule, !schedule_is_running_here()))
        return;
    if (*schedule == schedule_being_recorded())
        schedule_record_into(NULL);
    schedule_free(*schedule);
    *schedule = NULL;
}

GrB_Info gn_schedule_begin(gn_schedule *schedule) {
    TRY(status_in(__func__, check_idle(schedule)));
    if (schedule_being_recorded())
        return FAIL(GrB_INVALID_VALUE, "%s: this thread is recording another schedule", __func__);
    schedule_record_into(schedule);
    return GrB_SUCCESS;
}

GrB_Info gn_schedule_end(gn_schedule *schedule) {
    TRY(status_in(__func__, check_recording(schedule)));
    schedule_record_into(NULL);
    return GrB_SUCCESS;
}

static GrB_Info check_use(const gn_task_use *use) {
    if (use->flags > (GN_USE_WRITES | GN_USE_ARRAY))
        return FAIL(GrB_INVALID_VALUE, "%u is not the flags of a use", use->flags);
    if (use->flags & GN_USE_ARRAY)
        return use->bytes ? check_pointer(use->what, "what a use names") : GrB_SUCCESS;
    TRY(check_pointer(use->what, "what a use names"));
    Kind kind = ((const Object *)use->what)->kind;
    return check_handle(use->what, kind == KIND_SCALAR || kind == KIND_VECTOR ? kind : KIND_MATRIX,
                        "what a use names");
}

static GrB_Info add_callback(Schedule *schedule, gn_task_callback function, void *data,
                             const gn_task_use *uses, size_t use_count) {
    TRY(check_recording(schedule));
    if (!function)
        return FAIL(GrB_NULL_POINTER, "the function is NULL");
    if (use_count > 0)
        TRY(check_pointer(uses, "the list of uses"));
    for (size_t k = 0; k < use_count; k++)
        TRY(check_use(&uses[k]));
    return schedule_add_callback(schedule, function, data, uses, use_count);
}

GrB_Info gn_schedule_add_callback(gn_schedule *schedule, gn_task_callback function, void *data,
                                  const gn_task_use *uses, size_t use_count) {
    return conclude(__func__, NULL, KIND_FREED, add_callback(schedule, function, data, uses, use_count));
}

GrB_Info gn_schedule_name_task(gn_schedule *schedule, const char *name) {
    TRY(status_in(__func__, check_recording(schedule)));
    TRY(status_in(__func__, check_pointer(name, "the name")));
    return status_in(__func__, schedule_name_latest(schedule, name));
}

GrB_Info gn_schedule_submit(gn_schedule *schedule) {
    TRY(status_in(__func__, check_idle(schedule)));
    TRY(status_in(__func__, check_not_recording()));
    return status_in(__func__, schedule_start(schedule));
}

GrB_Info ask_outcome(bool *is_complete, Schedule *schedule, bool waits) {
    TRY(check_schedule(schedule));
    TRY(check_pointer(is_complete, "the pointer to the answer"));
    if (waits)
        TRY(check_not_in_callback());
    *is_complete = schedule_is_over(schedule, waits);
    return *is_complete ? schedule_outcome(schedule) : GrB_SUCCESS;
}

GrB_Info gn_schedule_wait(gn_schedule *schedule) {
    return status_in(__func__, ask_outcome(&(bool){false}, schedule, true));
}

GrB_Info gn_schedule_poll(bool *is_complete, gn_schedule *schedule) {
    return status_in(__func__, ask_outcome(is_complete, schedule, false));
}

size_t gn_schedule_task_count(const gn_schedule *schedule) {
    return schedule ? schedule->count : 0;
}

const gn_task_info *gn_schedule_get_task(gn_schedule *schedule, size_t index) {
    if (index >= gn_schedule_task_count(schedule) || schedule_is_inherited(schedule) ||
        !schedule_is_over(schedule, false) || schedule_order(schedule) != GrB_SUCCESS)
        return NULL;
    Node *node = &schedule->nodes[index];
    node->info = (gn_task_info){node->name ? node->name : node->call, node->status, node->queue};
    return &node->info;
}
