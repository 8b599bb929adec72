/* Files that appear whole or not at all: written beside their place, then renamed into it. */
#ifndef PC_PROGRAM_WHOLE_FILE_H
#define PC_PROGRAM_WHOLE_FILE_H

#include <limits.h>
#include <stdio.h>

#include "base/error.h"

typedef struct {
    FILE *stream;
    char path[PATH_MAX];
    char draft[PATH_MAX]; /* for a library that opens files by name; empty if written in place */
} pc_whole_file;

/* "-" is standard output. That, a pipe and a device are written in place. */
pc_status pc_whole_file_open(pc_whole_file *file, const char *path, pc_error *error);

/* With PC_OK as `status`, puts the file in place, and reports any write that failed. Otherwise
 * removes the draft and returns `status`. Harmless on a zeroed file, or one that did not open. */
pc_status pc_whole_file_close(pc_whole_file *file, pc_status status, pc_error *error);

#endif
