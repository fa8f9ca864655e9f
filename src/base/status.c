#include "base/status.h"

static _Thread_local char message[MESSAGE_SIZE];

void status_describe(const char *format, ...) {
    // The arguments may include the current message.
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
}

GrB_Info status_in(const char *context, GrB_Info status) {
    if (status < GrB_SUCCESS)
        status_describe("%s: %s", context, message);
    return status;
}

const char *gn_last_error(void) {
    return message;
}
