// This module decides when "auto" opens a GPU, and opens it in the background while the CPU goes on working.
//
// Opening is not free even there, since a process that has touched a GPU takes longer to exit, and a first
// one has much to compile. So it starts only once tasks have lost about that much for want of it, and short
// runs add up their losses in the cache. Where an earlier run has used a GPU, its kernels are probably in the
// cache, and then a small loss or one large operand is enough.
#ifndef GRAPNEL_CORE_DISPATCH_AUTO_DEVICE_H
#define GRAPNEL_CORE_DISPATCH_AUTO_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

// Tells whether "auto" has a GPU, or has yet to finish looking for one.
bool auto_device_is_possible(void);
// Returns how long a task would have to wait for the GPU, which is 0 once that is ready.
double auto_device_delay(void);

// Each of these two may start the opening. The first takes the time that a task loses by staying on the CPU.
void auto_device_note_loss(double seconds);
void auto_device_note_operand(uint64_t bytes);

// Tells later runs that this one has opened a GPU, under whatever choice.
void auto_device_note_gpu(void);

// Starts the opening, unless that has been done.
void auto_device_open_ahead(void);
// Returns when the GPU is open and has its prices, or is known to be absent.
void auto_device_await(void);
// Returns to the state before the opening, once the device has been closed.
void auto_device_forget(void);

#endif
