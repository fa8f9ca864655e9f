// A deep loop makes thousands of small calls, none of which repays a transfer by itself. Judged one at a
// time, they would stay on whichever side the loop began, or pass its vectors back and forth. So "auto" gives
// the recent tasks a *home*, which is the host or the device, and judges them together.
//
// The home's *debt* is the time that those tasks have lost against the other side, transfers apart. Each
// task that is quicker at home pays some of it off. Once the debt is a few times the *toll*, which is the
// most that any of those tasks would have had to transfer, the home changes sides. What was lost then becomes
// an *allowance*, which pays for bringing operands to that side. So moving never costs more than staying has.
//
// A task may still run away from home, but is charged for bringing its result back. Tasks that stay away only
// because their operands are there run up a debt of their own, which renews the allowance.
#ifndef GRAPNEL_CORE_DISPATCH_HOME_H
#define GRAPNEL_CORE_DISPATCH_HOME_H

#include "core/task/scope.h"

// These are a task's expected seconds on one side.
typedef struct {
    double work;     // with all its operands at hand
    double crossing; // what it takes besides, for transfers and other set-up that nothing has paid for yet
} Stay;

// The home starts on the host.
void home_start(void);
Backend home_backend(void);
// Tells whether the next small task may go to the device without being weighed. While the device is the home
// and has hardly any debt, only one in several tasks is.
bool home_trusts_device(void);
// Returns the seconds to add to the task's score on that side, which are negative if the allowance pays.
double home_bias(Backend backend, Stay stay);
// Settles the accounts for a task that is about to run on the chosen side.
void home_note(Backend chosen, Stay on_host, Stay on_device);

#endif
