// grapnel warm fills the kernel cache, by running each analysis on generated graphs.
#ifndef GRAPNEL_CLI_WARM_H
#define GRAPNEL_CLI_WARM_H

#include "cli/job.h"

// It runs the command that the first word names, and prints only why it failed.
typedef bool command_runner(int count, char **words);

bool warm_cache(const CliRequest *request, CliReport *report, command_runner *run_command);
// Tells whether that is a value for --only.
bool warm_has_exercise(const char *name);

// Makes the commonest calls of the standard on the graph. (warm_operations.c)
bool warm_operations(const char *graph);

#endif
