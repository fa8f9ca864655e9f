#include "inject.h"

static _Atomic Fault armed = FAULT_KINDS;
static atomic_long chances_left;

void inject_arm(Fault fault, long chances) {
    chances_left = chances;
    armed = fault;
}

bool inject_disarm(void) {
    armed = FAULT_KINDS;
    return chances_left < 0;
}

bool inject_strikes(Fault fault) {
    if (fault != armed)
        return false;
    long left = chances_left--;
    return left == 0 || (left < 0 && fault == FAULT_EXHAUSTION);
}

cl_int inject_code(cl_int refusal) {
    return inject_strikes(FAULT_SHORTAGE)  ? CL_OUT_OF_HOST_MEMORY
           : inject_strikes(FAULT_REFUSAL) ? refusal
                                           : CL_SUCCESS;
}
