// For the check of the layers to catch.
#include "base/tuning.h"
