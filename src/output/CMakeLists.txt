# What libgrapnel_io and the command both need to write files. Each gets its own copy, and neither exports it.

add_library(grapnel_output OBJECT csv_field.c whole_file.c)
grapnel_source_options(grapnel_output)
