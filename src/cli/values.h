// The kinds of value that options take, each with the type of the field that it sets.
#ifndef GN_CLI_VALUES_H
#define GN_CLI_VALUES_H

#include "cli/options.h"

extern const value_kind flag_value;                                             // bool
extern const value_kind text_value, device_value;                               // const char *
extern const value_kind count_value, positive_value, truss_value, pixels_value; // uint64_t
extern const value_kind tolerance_value, chance_value;                          // double
extern const value_kind precision_value;                                        // GrB_Type
extern const value_kind table_format_value;                                     // table_format
extern const value_kind input_format_value, output_format_value;                // gn_file_format
extern const value_kind repeats_value;                                          // gn_repeats_rule
extern const value_kind header_value;                                           // gn_header_rule
extern const value_kind separator_value;                                        // char
extern const value_kind source_value;                                           // source_list

#endif
