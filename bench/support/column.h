/* A named field of a struct, so that one loop can write any table in any format. */
#ifndef PC_BENCH_COLUMN_H
#define PC_BENCH_COLUMN_H

#include <jansson.h>
#include <stdio.h>

#include "support/pool.h"

typedef enum {
    PC_INTEGER, /* int64_t */
    PC_REAL,    /* double; NaN where there is no value */
    PC_TEXT,    /* const char *, never NULL */
} pc_column_kind;

typedef struct {
    const char *name; /* NULL ends a table */
    pc_column_kind kind;
    size_t offset;
} pc_column;

/* A row of such a table. The field's type gives its kind. */
#define PC_NAMED_COLUMN(name, type, field)                                                           \
    {                                                                                                \
        name,                                                                                      \
            _Generic(((type *)NULL)->field, int64_t                                                \
                     : PC_INTEGER, double                                                          \
                     : PC_REAL, const char *                                                       \
                     : PC_TEXT),                                                                   \
            offsetof(type, field) \
    }
#define PC_COLUMN(type, field) PC_NAMED_COLUMN(#field, type, field)

#define PC_CELL(type, row, column) (*(__typeof__(type) *)((char *)(row) + (column)->offset))

/* A new object, with a key for each column. */
json_t *pc_row_to_json(const pc_column *columns, const void *row);
void pc_row_from_json(pc_pool *pool, const pc_column *columns, const json_t *object, void *row);

void pc_write_csv_header(FILE *stream, const pc_column *columns);
void pc_write_csv_row(FILE *stream, const pc_column *columns, const void *row);

#endif
