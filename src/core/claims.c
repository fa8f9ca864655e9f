#include "core/claims.h"

#include "core/schedule.h"

pthread_mutex_t background_lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t background_progress = PTHREAD_COND_INITIALIZER;

void claim_take(Claim *claim) {
    Matrix *object = claim->object;
    claim->before = object->taken;
    *(claim->writes ? &object->taken.writes : &object->taken.reads) += 1;
    object->claims++;
}

// Readers return their turns in any order, but none that comes after a writer can return before it.
bool claim_is_due(const Claim *claim) {
    Turns returned = claim->object->returned;
    return returned.writes >= claim->before.writes &&
           (!claim->writes || returned.reads >= claim->before.reads);
}

void claim_return(const Claim *claim) {
    Matrix *object = claim->object;
    *(claim->writes ? &object->returned.writes : &object->returned.reads) += 1;
    object->claims--;
}

GrB_Info claims_await(Matrix *object, bool writes) {
    if (schedule_being_recorded())
        return FAIL(GrB_INVALID_VALUE, "this call cannot be recorded in a schedule; make it from a callback");
    if (object->claims == 0 || schedule_is_running_here())
        return GrB_SUCCESS;
    pthread_mutex_lock(&background_lock);
    Claim claim = {object, writes, object->taken};
    while (!claim_is_due(&claim))
        pthread_cond_wait(&background_progress, &background_lock);
    pthread_mutex_unlock(&background_lock);
    return GrB_SUCCESS;
}
