// Where the device is forced, a packed matrix's 64-bit columns are checked and narrowed on their way there.
#ifndef GRAPNEL_API_PACK_UPLOAD_COLUMNS_H
#define GRAPNEL_API_PACK_UPLOAD_COLUMNS_H

#include "core/task/task.h"

// Gives the storage narrow columns on the device, and sets its flag `unsorted`. Its offsets must be sound.
// Returns false, and changes nothing, if that does not apply or fails, or if a column is out of range.
bool upload_columns(Scope *scope, Storage *csr);

#endif
