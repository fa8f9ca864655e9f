// All matrices are kept in lists, so that a forked child can find them. The child has only the thread that
// forked. It must undo the locks that the others held, and give up whatever is on the device.
#ifndef GRAPNEL_FORMATS_LIVE_MATRICES_H
#define GRAPNEL_FORMATS_LIVE_MATRICES_H

#include "formats/matrix.h"

void live_matrices_add(Matrix *matrix);
void live_matrices_remove(Matrix *matrix);

// A fork waits for this lock. A matrix's storage is exchanged under it, so that no child sees half of that.
// Its holder takes no other lock.
pthread_mutex_t *live_matrix_lock(const Matrix *matrix);

// These are the three steps of a fork.
void live_matrices_lock_all(void);
void live_matrices_unlock_all(void);
void live_matrices_recover(void);

#endif
