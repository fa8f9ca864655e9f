// The time that Grapnel spends on its kernels before it can launch them.
#ifndef BENCH_COMPILE_TIME_H
#define BENCH_COMPILE_TIME_H

// On compiling all programs so far, or on loading them from the cache.
double compile_seconds_spent(void);

#endif
