/* Reads and writes NumPy's .npy format. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "io/fill.h"
#include "io/formats.h"

static const char OUR_ORDER = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>';

typedef void loader(const char *bytes, int64_t count, double *values, int64_t stride);

#define DEFINE_LOADER(type)                                                                        \
    static void load_##type(const char *bytes, int64_t count, double *values, int64_t stride) {    \
        for (int64_t i = 0; i < count; i++) {                                                      \
            type value;                                                                            \
            memcpy(&value, bytes + i * sizeof value, sizeof value);                                \
            values[i * stride] = (double)value;                                                    \
        }                                                                                          \
    }

DEFINE_LOADER(float)
DEFINE_LOADER(double)
DEFINE_LOADER(int8_t)
DEFINE_LOADER(int16_t)
DEFINE_LOADER(int32_t)
DEFINE_LOADER(int64_t)
DEFINE_LOADER(uint8_t)
DEFINE_LOADER(uint16_t)
DEFINE_LOADER(uint32_t)
DEFINE_LOADER(uint64_t)

typedef struct {
    const char *code, *name;
    int size;
    loader *load;
} number_type;

static const number_type TYPES[] = {
    {"f4", "float32", 4, load_float}, {"f8", "float64", 8, load_double},
    {"i1", "int8", 1, load_int8_t},   {"u1", "uint8", 1, load_uint8_t},
    {"i2", "int16", 2, load_int16_t}, {"u2", "uint16", 2, load_uint16_t},
    {"i4", "int32", 4, load_int32_t}, {"u4", "uint32", 4, load_uint32_t},
    {"i8", "int64", 8, load_int64_t}, {"u8", "uint64", 8, load_uint64_t},
    {"b1", "bool", 1, load_uint8_t},
};

typedef struct {
    const pc_source *source;
    const char *values;
    const number_type *type;
    bool swapped, by_column;
    int64_t n, d;
} array;

static void load(const array *file, int64_t first, int64_t count, double *values, int64_t stride) {
    int64_t size = file->type->size;
    const char *bytes = file->values + first * size;
    if (!file->swapped)
        file->type->load(bytes, count, values, stride);
    for (int64_t i = 0; file->swapped && i < count; i++) {
        char reversed[8];
        for (int b = 0; b < size; b++)
            reversed[b] = bytes[(i + 1) * size - 1 - b];
        file->type->load(reversed, 1, values + i * stride, 1);
    }
    pc_source_done_with(file->source, bytes, bytes + count * size);
}

static pc_status read_block(const void *state, pc_row_block *block,
                            pc_error *error __attribute__((unused))) {
    const array *file = state;
    if (!file->by_column)
        load(file, block->first_row * file->d, block->rows * file->d, block->values, 1);
    for (int64_t j = 0; file->by_column && j < file->d; j++)
        load(file, j * file->n + block->first_row, block->rows, block->values + j, file->d);
    return PC_OK;
}

static pc_status damaged(pc_error *error) {
    return PC_FAIL(error, PC_BAD_DATA, "its .npy header is damaged");
}

/* The header is a Python dictionary. */
static const char *value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

static pc_status parse_type(const char *text, array *file, pc_error *error) {
    int length = (int)strcspn(text, "'\"");
    for (int64_t i = 0; length == 3 && i < PC_LENGTH(TYPES); i++)
        if (strncmp(text + 1, TYPES[i].code, 2) == 0) {
            file->type = &TYPES[i];
            file->swapped = strchr("<>", *text) && *text != OUR_ORDER;
            return PC_OK;
        }
    return PC_FAIL(error, PC_UNSUPPORTED,
                   "its type is '%.*s'; parclust reads float32, float64 and integers",
                   *text == '[' ? 6 : length, *text == '[' ? "record" : text);
}

static pc_status parse_shape(const char *text, array *file, pc_error *error) {
    if (*text++ != '(')
        return damaged(error);
    int dimensions = 0;
    file->d = 1;
    for (char *end = NULL; *text != ')'; text = end + strspn(end, "L, ")) {
        int64_t length = strtoll(text, &end, 10);
        if (end == text || length < 0)
            return damaged(error);
        *(dimensions++ ? &file->d : &file->n) = length;
    }
    if (dimensions != 1 && dimensions != 2)
        return PC_FAIL(error, PC_BAD_DATA, "its array has %d dimensions, and a table has 1 or 2",
                       dimensions);
    return PC_OK;
}

static pc_status parse_header(array *file, pc_error *error) {
    const unsigned char *bytes = (const unsigned char *)file->source->bytes;
    if (file->source->size < 12)
        return damaged(error);
    int64_t start = bytes[6] == 1 ? 10 : 12, length = 0;
    for (int64_t i = start - 1; i >= 8; i--)
        length = length << 8 | bytes[i];
    if (start + length > file->source->size)
        return damaged(error);
    char header[1024] = "";
    memcpy(header, bytes + start, (size_t)pc_min(length, sizeof header - 1));
    file->values = file->source->bytes + start + length;
    file->by_column = *value_of(header, "fortran_order") == 'T';
    PC_TRY(parse_type(value_of(header, "descr"), file, error));
    return parse_shape(value_of(header, "shape"), file, error);
}

pc_status pc_read_npy(pc_context *context, const pc_reader *reader, pc_input *input) {
    array file = {.source = &reader->source};
    PC_TRY(parse_header(&file, &context->error));
    int64_t held = (reader->source.bytes + reader->source.size - file.values) / file.type->size;
    if (file.d && file.n > held / file.d)
        return PC_FAIL(&context->error, PC_BAD_DATA,
                       "its header claims %" PRId64 " x %" PRId64
                       " values, and it holds only %" PRId64,
                       file.n, file.d, held);
    pc_describe(input, ", %s%s", file.type->name, file.by_column ? ", Fortran order" : "");
    pc_row_source rows = {.n = file.n, .width = file.d, .read = read_block, .state = &file};
    return pc_fill_from_array(context, reader->request, &rows, input);
}

pc_status pc_begin_npy(pc_writer *writer, pc_error *error __attribute__((unused))) {
    static const char *const codes[] = {[PC_ELEMENT_FLOAT32] = "f4",
                                        [PC_ELEMENT_FLOAT64] = "f8",
                                        [PC_ELEMENT_BYTE] = "u1",
                                        [PC_ELEMENT_LABEL] = "i4"};
    enum { LENGTH = 128 - 10 }; /* the values start at a multiple of 64 */
    const pc_output *output = writer->output;
    char columns[24] = "", header[LENGTH];
    if (output->element != PC_ELEMENT_LABEL)
        snprintf(columns, sizeof columns, " %" PRId64, output->d);
    snprintf(header, sizeof header,
             "{'descr': '%c%s', 'fortran_order': False, 'shape': (%" PRId64 ",%s), }", OUR_ORDER,
             codes[output->element], output->n, columns);
    fprintf(writer->file.stream, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, LENGTH, 0, LENGTH - 1, header);
    return PC_OK;
}

pc_status pc_write_npy(pc_writer *writer, const void *values, int64_t rows,
                       pc_error *error __attribute__((unused))) {
    if (rows)
        fwrite(values, (size_t)pc_row_bytes(writer->output), (size_t)rows, writer->file.stream);
    return PC_OK;
}
