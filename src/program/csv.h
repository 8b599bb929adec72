/* Users' text as a cell of a CSV file. */
#ifndef PC_PROGRAM_CSV_H
#define PC_PROGRAM_CSV_H

#include <stdio.h>

/* Quotes it where needed, and puts an apostrophe before what a spreadsheet would run. */
void pc_write_csv_text(FILE *stream, const char *text);

#endif
