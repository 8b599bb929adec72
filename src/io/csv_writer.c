/* Writes rows as text that reads back to the same bits: CSV, or Äyrämö's .dat layout. */
#include <inttypes.h>
#include <string.h>

#include "base/integers.h"
#include "io/formats.h"
#include "io/number.h"
#include "program/csv.h"

static void write_float64(FILE *stream, double value) {
    char text[32];
    double again = 0;
    int length = snprintf(text, sizeof text, "%.15g", value);
    pc_parse_number(text, text + length, '.', &again);
    if (again == value)
        fputs(text, stream);
    else
        fprintf(stream, "%.17g", value);
}

static void write_value(FILE *stream, pc_element element, const void *values, int64_t place) {
    if (element == PC_ELEMENT_LABEL)
        fprintf(stream, "%" PRId32, ((const int32_t *)values)[place]);
    else if (element == PC_ELEMENT_BYTE)
        fprintf(stream, "%d", ((const uint8_t *)values)[place]);
    else if (element == PC_ELEMENT_FLOAT32) /* nine digits would read back as a nearby float64 */
        fprintf(stream, "%.17g", ((const float *)values)[place]);
    else
        write_float64(stream, ((const double *)values)[place]);
}

static void write_id(FILE *stream, const pc_strings *ids, int64_t row) {
    if (ids)
        pc_write_csv_text(stream, pc_string(ids, row));
    else
        fprintf(stream, "%" PRId64, row);
    fputc(',', stream);
}

static void write_rows(const pc_writer *writer, const void *values, int64_t rows, char separator,
                       bool numbered) {
    const pc_output *output = writer->output;
    FILE *stream = writer->file.stream;
    for (int64_t i = 0; i < rows && !ferror(stream); i++) {
        if (numbered)
            write_id(stream, output->ids, writer->written + i);
        for (int64_t j = 0; j < output->d; j++) {
            write_value(stream, output->element, values, i * output->d + j);
            fputc(j + 1 < output->d ? separator : '\n', stream);
        }
    }
}

/* A name that is a number gets a letter, so that no reader takes the header for a row. */
static void write_name(FILE *stream, const char *name, int64_t column) {
    double value = 0;
    const char *end = name ? name + strlen(name) : NULL;
    if (!name)
        fprintf(stream, "x%" PRId64, column);
    else if (pc_parse_number(name, end, '.', &value) == end)
        fprintf(stream, "x%s", name);
    else
        pc_write_csv_text(stream, name);
}

pc_status pc_begin_csv(pc_writer *writer, pc_error *error __attribute__((unused))) {
    const pc_output *output = writer->output;
    FILE *stream = writer->file.stream;
    if (output->element == PC_ELEMENT_LABEL) {
        fputs(output->ids ? "id,cluster\n" : "row,cluster\n", stream);
        return PC_OK;
    }
    for (int64_t j = 0, named = 0; j < output->schema->width; j++)
        if (output->schema->columns[j].role == PC_ROLE_FEATURE) {
            write_name(stream, output->schema->columns[j].name, j);
            fputc(++named < output->d ? ',' : '\n', stream);
        }
    return PC_OK;
}

pc_status pc_write_csv(pc_writer *writer, const void *values, int64_t rows,
                       pc_error *error __attribute__((unused))) {
    write_rows(writer, values, rows, ',', writer->output->element == PC_ELEMENT_LABEL);
    return PC_OK;
}

pc_status pc_begin_dat(pc_writer *writer, pc_error *error __attribute__((unused))) {
    const pc_output *output = writer->output;
    fprintf(writer->file.stream, "%" PRId64 "\n%" PRId64 "\n%" PRId64 "\n", output->n, output->d,
            pc_max(output->k, 1));
    return PC_OK;
}

pc_status pc_write_dat(pc_writer *writer, const void *values, int64_t rows,
                       pc_error *error __attribute__((unused))) {
    write_rows(writer, values, rows, ' ', false);
    return PC_OK;
}
