// Grapnel under other settings than its own, as --tune asks.
#ifndef BENCH_VARIANT_H
#define BENCH_VARIANT_H

#include "options.h"

// Replaces all pins by these, or ends the program.
void pin_only(const List *pins);

// Applies "name=value,pin=implementation", or ends the program. Open the device first: that resets the
// settings.
void variant_enter(const char *settings);
// Puts back the settings from before variant_enter, and these pins.
void variant_leave(const List *pins);

#endif
