/* Access to the rows that a rank holds. */
#ifndef PC_TABLE_TABLE_H
#define PC_TABLE_TABLE_H

#include <stddef.h>

#include "base/context.h"

static inline size_t pc_type_size(pc_type type) {
    return type == PC_FLOAT32 ? sizeof(float) : sizeof(double);
}

/* One row, with the type of its values. */
typedef struct {
    const void *values;
    pc_type type;
} pc_row;

/* `row` counts from this rank's first. */
static inline pc_row pc_table_row(const pc_table *table, int64_t row) {
    size_t offset = (size_t)(row * table->stride) * pc_type_size(table->type);
    return (pc_row){(const char *)table->values + offset, table->type};
}

static inline double pc_row_value(pc_row row, int64_t column) {
    return row.type == PC_FLOAT32 ? (double)((const float *)row.values)[column]
                                  : ((const double *)row.values)[column];
}

/* A view of `rows` of this rank's rows, from its row `first` on. */
static inline pc_table pc_table_slice(const pc_table *table, int64_t first, int64_t rows) {
    pc_table slice = *table;
    slice.values = pc_table_row(table, first).values;
    slice.first_row += first;
    slice.rows = rows;
    return slice;
}

/* Makes room for this rank's equal share of n rows, left for the caller to fill, and points
 * `*values` at it. Release it with pc_table_free, also after a failure. Collective. */
pc_status pc_table_allocate(pc_context *context, int64_t n, int64_t d, pc_type type,
                            pc_table *table, void **values);

/* Whether the view is well formed, and the ranks' blocks fit together. Collective. */
pc_status pc_table_validate(pc_context *context, const pc_table *table);

/* Gives every rank `count` rows, as float64. Each is named, by its global number, at least on the
 * rank that holds it; the other ranks may pass -1. Collective. */
void pc_table_fetch(pc_context *context, const pc_table *table, const int64_t *rows, int64_t count,
                    double *values);

#endif
