// Caps on a test's process, under which a refusal that is slow or takes much memory fails.
#ifndef GRAPNEL_TESTS_CAPS_H
#define GRAPNEL_TESTS_CAPS_H

// 512 MiB of address space beyond what is mapped now, which leaves a sanitizer its own; 20 s of CPU time;
// and two threads, since each has a stack.
void caps_impose(void);
// The leak checker needs memory at exit.
void caps_lift(void);

#endif
