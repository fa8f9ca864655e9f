// Grapnel under other settings than its own, as --tune asks.
#ifndef BENCH_VARIANT_H
#define BENCH_VARIANT_H

// Applies "name=value,name=value", or ends the program. Open the device first: that resets the settings.
void variant_enter(const char *settings);
// Puts back the settings from before variant_enter.
void variant_leave(void);

#endif
