/* The parts of a summary and of its JSON that every command shares. */
#ifndef PC_CLI_SUMMARY_H
#define PC_CLI_SUMMARY_H

#include "cli/session.h"

/* What was read and how, and the columns used and left out. */
void pc_print_input(FILE *stream, const pc_call *call, const pc_input *input);
void pc_report_input(json_t *report, const pc_call *call, const pc_input *input);

void pc_print_sizes(FILE *stream, const int64_t *sizes, int64_t k);

/* From the report's `seconds`, `backend`, `isa`, `ranks` and `threads`. */
void pc_print_time(FILE *stream, const json_t *report);

static inline const char *pc_plural(int64_t count) {
    return count == 1 ? "" : "s";
}

#endif
