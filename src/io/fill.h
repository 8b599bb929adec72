/* What all readers share: ranks and threads each ask for their own rows, a block at a time, and
 * the table has the narrowest type that changes no value. */
#ifndef PC_IO_FILL_H
#define PC_IO_FILL_H

#include <math.h>

#include "io/input.h"

/* Rows to be read. A thread asks for consecutive blocks. */
typedef struct {
    int64_t first_row, rows;
    double *values;     /* room for rows x width */
    const char *resume; /* the reader's own: NULL in a thread's first block, then as it left it */
} pc_row_block;

typedef struct {
    int64_t n;     /* rows in the file */
    int64_t width; /* values that `read` gives for a row: the features, or all the columns */
    bool serial;   /* `read` must not run on two threads at once */
    pc_status (*read)(const void *state, pc_row_block *block, pc_error *error);
    const void *state;
} pc_row_source;

/* Fills `input->table` with the features of `input->schema`. A failure is that of the first bad
 * row, on any layout. Collective. */
pc_status pc_fill(pc_context *context, const pc_request *request, const pc_row_source *source,
                  pc_input *input);

/* The same for an array, whose columns have no names and are features unless the user says not. */
pc_status pc_fill_from_array(pc_context *context, const pc_request *request,
                             const pc_row_source *source, pc_input *input);

/* Fails if a file of n rows has none, or fewer than the request asks for. */
pc_status pc_check_row_count(const pc_request *request, int64_t n, pc_error *error);

/* Where only the first rows of a square matrix are asked for, leaves out the others' columns. */
void pc_limit_square(const pc_request *request, int64_t n, pc_schema *schema);

/* Whether a table may hold this value. */
static inline bool pc_value_fits(double value) {
    return fabs(value) <= 1e100;
}

#endif
