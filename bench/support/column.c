/* Turns rows into JSON and CSV. */
#include "support/column.h"

#include <inttypes.h>
#include <math.h>

#include "program/csv.h"
#include "support/text.h"

json_t *pc_row_to_json(const pc_column *columns, const void *row) {
    json_t *object = json_object();
    for (const pc_column *column = columns; column->name; column++) {
        json_t *value = column->kind == PC_INTEGER ? json_integer(PC_CELL(int64_t, row, column))
                        : column->kind == PC_REAL  ? json_real(PC_CELL(double, row, column))
                                                  : json_string(PC_CELL(const char *, row, column));
        json_object_set_new(object, column->name, value ? value : json_null());
    }
    return object;
}

void pc_row_from_json(pc_pool *pool, const pc_column *columns, const json_t *object, void *row) {
    for (const pc_column *column = columns; column->name; column++) {
        const json_t *value = json_object_get(object, column->name);
        if (column->kind == PC_INTEGER)
            PC_CELL(int64_t, row, column) = json_integer_value(value);
        else if (column->kind == PC_REAL)
            PC_CELL(double, row, column) = json_is_number(value) ? json_number_value(value) : NAN;
        else
            PC_CELL(const char *, row, column) = pc_json_text(pool, object, column->name);
    }
}

void pc_write_csv_header(FILE *stream, const pc_column *columns) {
    for (const pc_column *column = columns; column->name; column++)
        fprintf(stream, "%s%c", column->name, column[1].name ? ',' : '\n');
}

void pc_write_csv_row(FILE *stream, const pc_column *columns, const void *row) {
    for (const pc_column *column = columns; column->name; column++) {
        if (column->kind == PC_INTEGER)
            fprintf(stream, "%" PRId64, PC_CELL(int64_t, row, column));
        else if (column->kind == PC_TEXT)
            pc_write_csv_text(stream, PC_CELL(const char *, row, column));
        else if (isfinite(PC_CELL(double, row, column)))
            fprintf(stream, "%.12g", PC_CELL(double, row, column));
        fputc(column[1].name ? ',' : '\n', stream);
    }
}
