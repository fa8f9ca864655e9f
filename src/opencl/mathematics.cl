// What follows the prelude in a program that uses any opcode of base/mathematics.h.

#include "opencl/integer_power.clh"
#if HAS_EXTRA_TYPES
#include "opencl/complex.clh"
#endif

#include "base/mathematics.h"
