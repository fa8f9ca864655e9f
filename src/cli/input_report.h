// What every command on a graph says first: its size, and how it was read.
#ifndef GRAPNEL_CLI_INPUT_REPORT_H
#define GRAPNEL_CLI_INPUT_REPORT_H

#include "cli/job.h"

bool report_input(const GraphJob *job);

#endif
