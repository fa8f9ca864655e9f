// What the parts of grapnel_cl.h share.
#ifndef GRAPNEL_API_EXCHANGE_H
#define GRAPNEL_API_EXCHANGE_H

#include "api/check.h"
#include "grapnel_cl.h"

// That the library is running and not recording. It opens the best device if none is open.
GrB_Info exchange_begin(void);
GrB_Info check_callers_event(cl_event event);
GrB_Info check_buffers_struct(const gn_cl_buffers *buffers);

#endif
