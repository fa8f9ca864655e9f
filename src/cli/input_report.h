// What every command on a graph says first: its size, and how it was read.
#ifndef GN_CLI_INPUT_REPORT_H
#define GN_CLI_INPUT_REPORT_H

#include "cli/job.h"

bool report_input(const graph_job *job);

#endif
