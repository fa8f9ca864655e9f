// Where tasks run on the device, a packed matrix's 64-bit columns are checked and narrowed on their way
// there.
#ifndef GRAPNEL_API_PACK_UPLOAD_COLUMNS_H
#define GRAPNEL_API_PACK_UPLOAD_COLUMNS_H

#include "core/task/task.h"

// Gives the storage narrow columns on the device, and sets its flag `unsorted`. Its offsets must be sound.
// Returns false, and changes nothing, if that does not apply or fails, or if a column is out of range.
bool upload_columns(Scope *scope, Storage *csr);
// Does the same for a *selection*, which has one entry in each row, as a permutation or a forest of parents
// does. It checks the offsets too, and the device makes its own. Returns false for any other matrix.
bool upload_selection(Scope *scope, Storage *csr);

#endif
