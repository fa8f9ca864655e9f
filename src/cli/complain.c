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
    // The name of the library's function means nothing to the command's user.
    const char *message = gn_last_error(), *colon = strstr(message, ": ");
    return status == GrB_SUCCESS ||
           complain("%s", strncmp(message, "gn_", 3) == 0 && colon ? colon + 2 : message);
}
