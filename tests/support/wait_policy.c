// Tests run side by side, and with shrunk settings each opens thousands of tiny parallel regions. OpenMP
// threads that spin between those make them ten times slower.
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <stdlib.h>

// In the runner, because OpenMP reads its environment as each test's process starts.
ReportHook(PRE_ALL)(struct criterion_test_set *tests) {
    (void)tests;
    setenv("OMP_WAIT_POLICY", "passive", 0);
}
