/* Finds how a text table is spelled: its line ends, separator, decimal mark and width. */
#ifndef PC_IO_DIALECT_H
#define PC_IO_DIALECT_H

#include "io/input.h"
#include "io/tokenizer.h"

char pc_detect_newline(pc_cursor text);

/* What the request states is not guessed. Fails on text that is no table, or is ambiguous. */
pc_status pc_detect_dialect(const pc_request *request, pc_cursor text, pc_dialect *dialect,
                            pc_error *error);

void pc_describe_dialect(pc_input *input, const pc_dialect *dialect);

#endif
