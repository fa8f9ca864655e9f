// Running a test on a device. Inputs are made and results are read on the CPU, which saves compiling kernels,
// and only the calls under test go to the device.
#ifndef GRAPNEL_TESTS_TRIAL_H
#define GRAPNEL_TESTS_TRIAL_H

#include "differential/context.h"
#include "formats/species.h"
#include "support/library.h"

typedef enum { TRIAL_ON_CPU, TRIAL_ON_OPENCL, TRIAL_FOR_OCLGRIND } TrialKind;

// Starts the library, runs the body GRAPNEL_TEST_ROUNDS times, and stops the library.
void trial_run(TrialKind kind, void (*body)(void));

// Each is followed by a function body.
// clang-format off
#define TRIAL_TEST(suite, name, kind) Test(suite, name) { trial_run(kind, name); }
#define ON_CPU(name) static void name(void); TRIAL_TEST(formats_cpu, name, TRIAL_ON_CPU) static void name(void)
#define ON_OPENCL(name) \
    static void name(void); TRIAL_TEST(formats_opencl, name, TRIAL_ON_OPENCL) static void name(void)
#define ON_BOTH(name) static void name(void); TRIAL_TEST(formats_cpu, name, TRIAL_ON_CPU) ON_OPENCL(name)
#define ON_OCLGRIND(name) \
    static void name(void); TRIAL_TEST(small, name, TRIAL_FOR_OCLGRIND) static void name(void)
// clang-format on

bool trial_is_on_opencl(void);
// Whether there is time for every combination: on the CPU, or with more than one round.
bool trial_is_thorough(void);

// Whether to make a copy in the background, this time. Oclgrind crashes if a second thread writes a buffer.
bool trial_uses_event(void);

// Between these, calls go to the trial's device. The test fails if a task runs on the other one.
void trial_enter(void);
void trial_leave(void);
// One call, which must give that status.
#define RUN_GIVING(code, call) (trial_enter(), trial_require((code), (call), #call), trial_leave())
#define RUN(call) RUN_GIVING(GrB_SUCCESS, call)
// The same wherever calls go at present.
#define MUST(call) trial_require(GrB_SUCCESS, (call), #call)
void trial_require(GrB_Info code, GrB_Info info, const char *call);
// Fails unless the device has run a task of that operation, or any if NULL, since this was last called.
void trial_require_tasks(const char *operation);

// Says in reports what is being tried.
void trial_step(const char *format, ...) __attribute__((format(printf, 1, 2)));

Dice *trial_dice(void);
bool trial_chance(unsigned percent);
GrB_Index trial_below(GrB_Index limit);
// A number of rows or columns, mostly beside the edge of a tile. Now and then it is 0.
GrB_Index trial_side(void);

#endif
