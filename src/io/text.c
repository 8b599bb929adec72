/* Reads a text table: settles how it is written, counts its rows, then parses them. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/collective.h"
#include "io/dialect.h"
#include "io/formats.h"
#include "io/text_table.h"

/* Under a claim of one column, or of two on one line, the claim itself looks like rows. Then only
 * the count of the rows can tell. */
static bool could_be_rows(const pc_claim *claim, const pc_dialect *dialect) {
    return claim->lines == 3 ? claim->d == 1 : claim->d == 2 && dialect->separator == ' ';
}

/* Drops `*claim` unless the text bears it out, and leaves the table's body and dialect to match. */
static pc_status test_claim(pc_context *context, pc_text_table *table, pc_claim *claim,
                            pc_input *input) {
    pc_cursor text = table->body;
    pc_error *error = &context->error;
    table->body = claim->rest;
    PC_TRY(pc_detect_dialect(table->request, table->body, &table->dialect, error));
    bool holds = claim->lines && claim->d == table->dialect.width;
    if (holds && could_be_rows(claim, &table->dialect) && table->request->square) {
        holds = false;
    } else if (holds && could_be_rows(claim, &table->dialect)) {
        PC_TRY(pc_index_rows(context, table));
        holds = table->n == claim->n && claim->n > 1 && table->request->header == PC_HEADER_GUESS;
        if (claim->n > table->n)
            snprintf(input->doubt, sizeof input->doubt,
                     "the first line was read as a row; if it gives the number of rows, %" PRId64
                     " of them are missing",
                     claim->n - table->n);
    }
    if (holds || !claim->lines)
        return PC_OK;
    claim->lines = 0;
    table->body = text;
    return pc_detect_dialect(table->request, text, &table->dialect, error);
}

static pc_status find_columns(pc_text_table *table, pc_input *input, pc_error *error) {
    PC_TRY(pc_schema_create(&input->schema, table->dialect.width, error));
    PC_TRY(pc_find_heading(table, input, error));
    return pc_assign_roles(table, input, error);
}

static pc_status read_table(pc_context *context, pc_text_table *table, pc_input *input) {
    pc_error *error = &context->error;
    const pc_request *request = table->request;
    pc_claim claim = pc_find_claim(table->body, pc_detect_newline(table->body));
    PC_TRY(test_claim(context, table, &claim, input));
    pc_describe_dialect(input, &table->dialect);
    if (claim.lines) {
        pc_describe(input, ", after %s", claim.lines == 1 ? "a line 'n d'" : "lines n, d and k");
        input->k = claim.k;
    }
    PC_TRY(pc_agree(context, find_columns(table, input, error)));
    PC_TRY(pc_index_rows(context, table));
    if (request->square)
        PC_TRY(pc_fit_square(context, table, input));
    pc_describe_header(table, input);
    if (claim.lines && claim.n != table->n)
        return PC_FAIL(error, PC_BAD_DATA,
                       "its first line claims %" PRId64 " rows, and it has %" PRId64, claim.n,
                       table->n);
    if (!table->n)
        return PC_FAIL(error, PC_BAD_DATA, "it has no rows");
    PC_TRY(pc_schema_select(&input->schema, request->columns, request->ignore, error));
    pc_limit_square(request, table->n, &input->schema);
    if (!request->rows && !request->square)
        PC_TRY(pc_refuse_total_row(table, error));
    pc_row_source rows = {.n = table->n,
                          .width = pc_schema_features(&input->schema),
                          .read = pc_parse_rows,
                          .state = table};
    return pc_fill(context, request, &rows, input);
}

pc_status pc_read_text(pc_context *context, const pc_reader *reader, pc_input *input) {
    const pc_source *source = &reader->source;
    pc_text_table table = {.request = reader->request,
                           .source = source,
                           .body = pc_text_of(source),
                           .schema = &input->schema};
    pc_status status = read_table(context, &table, input);
    free(table.chunks);
    return status;
}
