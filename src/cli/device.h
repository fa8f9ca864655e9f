// The command starts to open a GPU before it loads a large graph, and finds out what that GPU can do.
#ifndef GRAPNEL_CLI_DEVICE_H
#define GRAPNEL_CLI_DEVICE_H

#include "cli/request.h"

// Does nothing unless the choice is "auto" and the input has at least that many megabytes. 0 stands for
// never.
void device_open_ahead(const CliRequest *request, unsigned least_megabytes);
// The result is the device that was chosen or is being opened, and otherwise NULL. In the second case this
// waits for the list of devices.
const gn_device_info *device_expected(void);

#endif
