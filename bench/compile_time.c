// The linker's --wrap sends the library's calls of compile_program through here.
#include "compile_time.h"

#include <stdatomic.h>

#include "measure.h"
#include "opencl/compile.h"

static _Atomic uint64_t nanoseconds_compiling;

__typeof__(compile_program) compile_untimed __asm__("__real_compile_program");
__typeof__(compile_program) compile_timed __asm__("__wrap_compile_program");

GrB_Info compile_timed(cl_program *program, const char *name, const char *source) {
    double start = now_seconds();
    GrB_Info status = compile_untimed(program, name, source);
    nanoseconds_compiling += (uint64_t)(1e9 * (now_seconds() - start));
    return status;
}

double compile_seconds_spent(void) {
    return 1e-9 * (double)nanoseconds_compiling;
}
