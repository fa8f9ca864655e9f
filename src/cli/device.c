#include "cli/device.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_opening;

// A generated graph counts for its size as a .grb file.
static double generated_bytes(const char *argument) {
    enum { PER_GRID_VERTEX = 25, PER_OTHER_VERTEX = 256 };
    double vertices = exp2(strtod(strrchr(argument, ':') + 1, NULL));
    return vertices * (strstr(argument, ":grid:") ? PER_GRID_VERTEX : PER_OTHER_VERTEX);
}

// The result is 0 where the size is unknown, as for a pipe.
static double input_bytes(const char *argument) {
    if (strncmp(argument, "gen:", strlen("gen:")) == 0)
        return generated_bytes(argument);
    struct stat file;
    int status = strcmp(argument, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(argument, &file);
    return status == 0 && S_ISREG(file.st_mode) ? (double)file.st_size : 0;
}

static bool choice_is_auto(const CliRequest *request) {
    const char *choice = request->device ? request->device : getenv("GRAPNEL_DEVICE");
    return !choice || !*choice || strcmp(choice, "auto") == 0;
}

void device_open_ahead(const CliRequest *request, unsigned least_megabytes) {
    is_opening = least_megabytes > 0 && choice_is_auto(request) &&
                 input_bytes(request->graph) >= 1e6 * least_megabytes &&
                 gn_device_open_ahead() == GrB_SUCCESS;
}

const gn_device_info *device_expected(void) {
    const gn_device_info *device = is_opening ? gn_device_best(GN_NEEDS_GPU) : gn_device_in_use();
    return device && device->is_usable ? device : NULL;
}
