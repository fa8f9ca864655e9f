// Orders a submitted schedule against whatever else uses its objects. A submission requests access to each
// object, as a reader or a writer, and starts once all the earlier accesses that conflict with it have
// finished. Each object counts the reads and writes requested and finished, like a ticket lock for readers
// and writers.
#ifndef GRAPNEL_CORE_SCHEDULE_ACCESS_ORDER_H
#define GRAPNEL_CORE_SCHEDULE_ACCESS_ORDER_H

#include "formats/matrix.h"

typedef struct ObjectAccess {
    Matrix *object;
    bool writes;
    AccessCounts before;
    struct gn_schedule *schedule;
    struct ObjectAccess *next_waiting;
} ObjectAccess;

// All schedules share this lock, and signal their progress on this condition.
extern pthread_mutex_t schedules_lock;
extern pthread_cond_t schedules_progress;

// These three are called under that lock. access_request returns true if the access is granted at once.
// Otherwise the access waits at its object until access_next_granted returns it, which returns NULL when no
// more can be granted.
bool access_request(ObjectAccess *access);
void access_finish(const ObjectAccess *access);
ObjectAccess *access_next_granted(Matrix *object);

// Returns the one proxy that orders the accesses to all objects whose memory has aliases. For any other
// object, and for NULL, it returns NULL.
Matrix *access_proxy(const Matrix *object);

// Waits for the conflicting submissions so far, as an ordinary call must before it touches an object's
// entries. It fails on a thread that is recording, since the entries that the caller means do not exist yet.
GrB_Info access_await(Matrix *object, bool writes);

#endif
