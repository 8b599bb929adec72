/* Fills a table from a reader's blocks: in the narrowest type first, and again in the next if a
 * value needs it. Most files that do show it in their first row, and no rank ever holds both. */
#include "io/fill.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/collective.h"
#include "base/integers.h"
#include "base/memory.h"
#include "table/table.h"

enum { BLOCK_VALUES = 1 << 15 }; /* stays in the second-level cache */

typedef struct {
    const pc_row_source *source;
    const pc_schema *schema;
    const pc_table *table;
    atomic_bool inexact; /* some value does not fit the table's type */
} filling;

static void keep_features(const pc_schema *schema, const pc_row_block *block) {
    double *kept = block->values;
    for (int64_t i = 0; i < block->rows; i++)
        for (int64_t j = 0; j < schema->width; j++)
            if (schema->columns[j].role == PC_ROLE_FEATURE)
                *kept++ = block->values[i * schema->width + j];
}

static pc_status refuse_value(const filling *fill, const pc_row_block *block, int64_t place,
                              pc_error *error) {
    int64_t d = fill->table->d, column = -1;
    for (int64_t features = 0; features <= place % d;)
        features += fill->schema->columns[++column].role == PC_ROLE_FEATURE;
    double value = block->values[place];
    return PC_FAIL(error, PC_BAD_DATA, "row %" PRId64 ", column %" PRId64 ": %g is %s",
                   block->first_row + place / d, column, value,
                   isnan(value) ? "a missing value, and those are not supported yet"
                                : "beyond the limit of 1e100");
}

/* Returns false if a value is changed or is not finite. */
static bool narrow(const double *values, int64_t count, float *narrowed) {
    double lost = 0;
#pragma omp simd reduction(+ : lost)
    for (int64_t i = 0; i < count; i++) {
        narrowed[i] = (float)values[i];
        lost += fabs(narrowed[i] - values[i]);
    }
    return lost == 0;
}

static bool narrow_to_bytes(const double *values, int64_t count, uint8_t *narrowed) {
    for (int64_t i = 0; i < count; i++) {
        if (!(values[i] >= 0 && values[i] <= UINT8_MAX))
            return false;
        narrowed[i] = (uint8_t)values[i];
        if (narrowed[i] != values[i])
            return false;
    }
    return true;
}

static pc_status store(filling *fill, const pc_row_block *block, pc_error *error) {
    const pc_table *table = fill->table;
    void *row = (void *)pc_table_row(table, block->first_row - table->first_row).values;
    int64_t count = block->rows * table->d;
    if (table->type != PC_FLOAT64) {
        if (table->type == PC_UINT8 ? !narrow_to_bytes(block->values, count, row)
                                    : !narrow(block->values, count, row))
            fill->inexact = true;
        return PC_OK;
    }
    for (int64_t i = 0; i < count; i++) {
        if (!pc_value_fits(block->values[i]))
            return refuse_value(fill, block, i, error);
        ((double *)row)[i] = block->values[i];
    }
    return PC_OK;
}

static pc_status read_blocks(filling *fill, pc_row_block *block, int64_t end, pc_error *error) {
    for (; block->first_row < end && !fill->inexact; block->first_row += block->rows) {
        block->rows = pc_min(block->rows, end - block->first_row);
        PC_TRY(fill->source->read(fill->source->state, block, error));
        if (fill->source->width > fill->table->d)
            keep_features(fill->schema, block);
        PC_TRY(store(fill, block, error));
    }
    return PC_OK;
}

static pc_status fill_part(filling *fill, int part, int parts, pc_error *error) {
    const pc_table *table = fill->table;
    pc_row_block block = {.first_row = table->first_row + pc_share_start(table->rows, parts, part),
                          .rows = pc_divide_up(BLOCK_VALUES, fill->source->width)};
    int64_t end = table->first_row + pc_share_start(table->rows, parts, part + 1);
    PC_TRY(PC_ALLOCATE(error, block.values, block.rows * fill->source->width));
    pc_status status = read_blocks(fill, &block, end, error);
    free(block.values);
    return status;
}

static pc_status fill_share(pc_context *context, filling *fill) {
    int64_t blocks = 1 + fill->table->rows * fill->source->width / BLOCK_VALUES;
    int parts = fill->source->serial ? 1 : (int)pc_min(context->settings.threads, blocks);
    pc_status first = PC_OK;
#pragma omp parallel for num_threads(parts) schedule(static, 1) ordered
    for (int part = 0; part < parts; part++) {
        pc_error error;
        pc_status status = fill_part(fill, part, parts, &error);
#pragma omp ordered
        if (first == PC_OK && status != PC_OK) {
            first = status;
            context->error = error;
        }
    }
    return first;
}

pc_status pc_check_row_count(const pc_request *request, int64_t n, pc_error *error) {
    if (!n)
        return PC_FAIL(error, PC_BAD_DATA, "it has no rows");
    if (request->rows > n)
        return PC_FAIL(error, PC_BAD_DATA, "-n asks for %" PRId64 " rows, and it has only %" PRId64,
                       request->rows, n);
    return PC_OK;
}

void pc_limit_square(const pc_request *request, int64_t n, pc_schema *schema) {
    if (!request->square || !request->rows || pc_schema_features(schema) != n)
        return;
    for (int64_t j = 0, features = 0; j < schema->width; j++)
        if (schema->columns[j].role == PC_ROLE_FEATURE && features++ >= request->rows)
            schema->columns[j].role = PC_ROLE_IGNORED;
}

pc_status pc_fill(pc_context *context, const pc_request *request, const pc_row_source *source,
                  pc_input *input) {
    PC_TRY(pc_check_row_count(request, source->n, &context->error));
    int64_t n = request->rows ? request->rows : source->n, d = pc_schema_features(&input->schema);
    for (pc_type type = request->bytes ? PC_UINT8 : PC_FLOAT32;;) {
        void *values = NULL;
        PC_TRY(pc_table_allocate(context, n, d, type, &input->table, &values));
        filling fill = {.source = source, .schema = &input->schema, .table = &input->table};
        pc_status status = fill_share(context, &fill);
        int64_t inexact = fill.inexact;
        pc_max_integers(context, &inexact, 1);
        if (!inexact)
            return pc_agree(context, status);
        pc_table_free(&input->table);
        type = type == PC_UINT8 ? PC_FLOAT32 : PC_FLOAT64;
    }
}

pc_status pc_fill_from_array(pc_context *context, const pc_request *request,
                             const pc_row_source *source, pc_input *input) {
    PC_TRY(pc_agree(context, pc_schema_create(&input->schema, source->width, &context->error)));
    PC_TRY(pc_schema_select(&input->schema, request->columns, request->ignore, &context->error));
    pc_limit_square(request, source->n, &input->schema);
    return pc_fill(context, request, source, input);
}
