// Grapnel under other settings than its own, as --tune asks.
#ifndef BENCH_VARIANT_H
#define BENCH_VARIANT_H

#include "options.h"

// Replaces all pins by these, or ends the program.
void pin_only(const List *pins);

// Or ends the program.
void select_device(const char *choice);
// Where tasks run now: "auto", "cpu" or "opencl".
const char *device_choice(void);

// Applies "name=value,pin=implementation,device=choice", or ends the program. True if there was a choice of
// device. Open the device first: that resets the settings.
bool variant_enter(const char *settings);
// Puts back the settings and the choice from before variant_enter, and these pins.
void variant_leave(const List *pins);

#endif
