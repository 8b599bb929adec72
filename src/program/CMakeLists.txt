# What the two programs share, and the library has no use for.
parclust_layer(program SOURCES csv.c options.c whole_file.c USES pc_base)
