// This module decides when "auto" opens a GPU, and opens it in the background while the CPU goes on working.
//
// Opening is not free even there. A process that has touched a GPU takes a few tenths of a second longer to
// exit, and only a job that goes on for a while gains that back. So a job opens the GPU once it has run long
// enough for that cost to be a small share of its time, or early if its last run showed that it would gain.
#ifndef GRAPNEL_CORE_DISPATCH_AUTO_DEVICE_H
#define GRAPNEL_CORE_DISPATCH_AUTO_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

// Tells whether "auto" has a GPU, or has yet to finish looking for one.
bool auto_device_is_possible(void);
// Returns how long a task would have to wait for the GPU, which is 0 once that is ready.
double auto_device_delay(void);

// Each of these two may start the opening. The first takes the time that a task would lose by staying on
// the CPU, even if it does not.
void auto_device_note_loss(double seconds);
void auto_device_note_operand(uint64_t bytes);

// Starts the opening, unless that has been done.
void auto_device_open_ahead(void);
// Returns when the GPU is open and has its prices, or is known to be absent.
void auto_device_await(void);
// Starts the job's clock, while no device is open.
void auto_device_start(void);
// Loads the drivers in the background if the last run of this command line had enough work for a GPU.
void auto_device_follow_history(void);

#endif
