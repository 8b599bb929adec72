/* Allocates, checks, hashes and shares the rows of a table. */
#include "table/table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/collective.h"
#include "base/hash.h"
#include "base/integers.h"
#include "base/memory.h"

/* Sums over rows keep 62 - 40 bits of each limb for the values. */
static const int64_t MOST_ROWS = (int64_t)1 << 40;

static pc_status check_shape(pc_error *error, int64_t n, int64_t d) {
    if (n < 1 || n > MOST_ROWS)
        return PC_FAIL(error, PC_BAD_DATA, "a table has from 1 to 2^40 rows, not %" PRId64, n);
    if (d < 1 || d > PC_MAX_COLUMNS)
        return PC_FAIL(error, PC_BAD_DATA, "a table has from 1 to %d columns, not %" PRId64,
                       PC_MAX_COLUMNS, d);
    return PC_OK;
}

pc_status pc_table_allocate(pc_context *context, int64_t n, int64_t d, pc_type type,
                            pc_table *table, void **values) {
    *table = (pc_table){.type = type, .n = n, .d = d, .stride = d};
    PC_TRY(check_shape(&context->error, n, d));
    table->first_row = pc_share_start(n, context->ranks, context->rank);
    table->rows = pc_share_start(n, context->ranks, context->rank + 1) - table->first_row;
    table->values = *values = pc_allocate(&context->error, table->rows * d, pc_type_size(type));
    return pc_agree(context, *values ? PC_OK : PC_NO_MEMORY);
}

void pc_table_free(pc_table *table) {
    free((void *)table->values);
    *table = (pc_table){0};
}

static pc_status check_view(pc_context *context, const pc_table *table) {
    pc_error *error = &context->error;
    int64_t before = pc_sum_before(context, table->rows);
    int64_t largest[] = {table->n, table->d};
    pc_max_integers(context, largest, PC_LENGTH(largest));

    PC_TRY(check_shape(error, table->n, table->d));
    if (table->type != PC_FLOAT32 && table->type != PC_FLOAT64)
        return PC_FAIL(error, PC_WRONG_CALL, "the table's type is neither float32 nor float64");
    if (table->rows < 0 || table->stride < table->d || (table->rows && !table->values))
        return PC_FAIL(error, PC_WRONG_CALL, "the table has no values, or a stride below d");
    bool last = context->rank == context->ranks - 1;
    if (table->n != largest[0] || table->d != largest[1] || table->first_row != before ||
        (last && before + table->rows != table->n))
        return PC_FAIL(error, PC_WRONG_CALL,
                       "the ranks' blocks do not make up one table of n rows, in rank order");
    return PC_OK;
}

pc_status pc_table_validate(pc_context *context, const pc_table *table) {
    return pc_agree(context, check_view(context, table));
}

void pc_table_fetch(pc_context *context, const pc_table *table, const int64_t *rows, int64_t count,
                    double *values) {
    int64_t d = table->d;
    for (int64_t i = 0; i < count; i++) {
        int64_t local = rows[i] - table->first_row;
        bool mine = local >= 0 && local < table->rows;
        for (int64_t j = 0; j < d; j++)
            values[i * d + j] = mine ? pc_row_value(pc_table_row(table, local), j) : 0;
    }
    pc_merge_bytes(context, values, count * d * (int64_t)sizeof *values);
}

uint64_t pc_table_hash(pc_context *context, const pc_table *table) {
    uint64_t sum = 0;
#pragma omp parallel for num_threads(context->settings.threads) reduction(+ : sum)
    for (int64_t i = 0; i < table->rows; i++) {
        pc_row row = pc_table_row(table, i);
        uint64_t position = (uint64_t)((table->first_row + i) * table->d);
        for (int64_t j = 0; j < table->d; j++)
            sum += pc_hash_double(position + (uint64_t)j, pc_row_value(row, j));
    }
    return pc_hash(pc_hash(pc_sum_hashes(context, sum), (uint64_t)table->n), (uint64_t)table->d);
}
