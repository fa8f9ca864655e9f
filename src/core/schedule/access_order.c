#include "core/schedule/access_order.h"

#include "core/schedule/schedule.h"
#include "core/schedule/workers.h"
#include "formats/adapter.h"

pthread_mutex_t schedules_lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t schedules_progress = PTHREAD_COND_INITIALIZER;

static Matrix aliased_memory;

Matrix *access_proxy(const Matrix *object) {
    return object && object->fixed_values && object->fixed_values->device->has_aliases ? &aliased_memory
                                                                                       : NULL;
}

// Counts suffice here: readers finish in any order, but none that comes after a writer can finish before it.
static bool is_granted(const ObjectAccess *access) {
    AccessCounts finished = access->object->finished;
    return finished.writes >= access->before.writes &&
           (!access->writes || finished.reads >= access->before.reads);
}

bool access_request(ObjectAccess *access) {
    Matrix *object = access->object;
    access->before = object->requested;
    *(access->writes ? &object->requested.writes : &object->requested.reads) += 1;
    object->accesses++;
    if (is_granted(access))
        return true;
    access->next_waiting = NULL;
    *(object->first_waiting ? &object->last_waiting->next_waiting : &object->first_waiting) = access;
    object->last_waiting = access;
    return false;
}

void access_finish(const ObjectAccess *access) {
    Matrix *object = access->object;
    *(access->writes ? &object->finished.writes : &object->finished.reads) += 1;
    object->accesses--;
}

// Accesses are granted in the order in which they were requested.
ObjectAccess *access_next_granted(Matrix *object) {
    ObjectAccess *first = object->first_waiting;
    if (!first || !is_granted(first))
        return NULL;
    object->first_waiting = first->next_waiting;
    return first;
}

static void await_access(Matrix *object, bool writes) {
    if (object->accesses == 0 || schedule_is_running_here())
        return;
    pthread_mutex_lock(&schedules_lock);
    ObjectAccess access = {.object = object, .writes = writes, .before = object->requested};
    while (!is_granted(&access))
        pthread_cond_wait(&schedules_progress, &schedules_lock);
    pthread_mutex_unlock(&schedules_lock);
}

// The flag is cleared last, so that no reader finds the stale copies.
static void forget_stale_copies(Matrix *object) {
    Buffer *values = object->fixed_values;
    if (!values->device->was_written_by_alias)
        return;
    pthread_mutex_lock(&object->lock);
    if (values->device->was_written_by_alias) {
        values->on_host = false;
        matrix_note_change(object);
        values->device->was_written_by_alias = false;
    }
    pthread_mutex_unlock(&object->lock);
}

// It is kept out of line, so that the usual case saves no registers.
__attribute__((noinline)) static GrB_Info await_object(Matrix *object, bool writes) {
    if (schedule_being_recorded())
        return FAIL(GrB_INVALID_VALUE, "this call cannot be recorded in a schedule; make it from a callback");
    if (object->target) {
        TRY(access_await(object->target, writes));
        adapter_refresh(object);
        return GrB_SUCCESS;
    }
    await_access(object, writes);
    if (access_proxy(object)) {
        await_access(&aliased_memory, writes);
        forget_stale_copies(object);
    }
    return GrB_SUCCESS;
}

GrB_Info access_await(Matrix *object, bool writes) {
    bool is_free =
        recording_threads == 0 && !object->target && object->accesses == 0 && !object->fixed_values;
    return is_free ? GrB_SUCCESS : await_object(object, writes);
}
