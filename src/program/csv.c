/* Escapes a CSV cell. */
#include "program/csv.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool looks_like_formula(const char *text) {
    char *end = NULL;
    strtod(text, &end);
    return *end && strchr("=+-@\t\r", text[0]);
}

void pc_write_csv_text(FILE *stream, const char *text) {
    bool quoted = strpbrk(text, ",;\"\t\r\n");
    if (quoted)
        fputc('"', stream);
    if (looks_like_formula(text))
        fputc('\'', stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    if (quoted)
        fputc('"', stream);
}
