// A 2 x 2 matrix that holds back whatever reads it. It is "1 2; 3 4" once let go, and all zeros to a task
// that reads too early. On OpenCL it is a wrapped buffer behind a user event, and on the CPU a callback is
// writing it.
#ifndef GRAPNEL_TESTS_SCHEDULE_HOLD_H
#define GRAPNEL_TESTS_SCHEDULE_HOLD_H

#include "schedule/caller.h"

// Makes the matrix, once for a schedule. On the CPU it adds a task to rig_schedule, which must be idle.
GrB_Matrix hold_matrix(void);
void hold_let_go(void);
// Records a task that depends on nothing, and a callback that lets go once its result is there. By then the
// tasks that were recorded earlier have had their chance to run out of turn.
void hold_record_letting_go(void);

#endif
