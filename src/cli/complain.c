#include "cli/complain.h"

#include "grapnel.h"

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("grapnel: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool succeeds(GrB_Info status) {
    return status == GrB_SUCCESS || complain("%s", gn_last_error());
}
