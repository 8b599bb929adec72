/* Parses a text table's rows into numbers, or says which cell is wrong and why. */
#include <inttypes.h>
#include <stddef.h>

#include "base/integers.h"
#include "io/cell.h"
#include "io/number.h"
#include "io/text_table.h"

static pc_status refuse_cell(const pc_text_table *table, pc_cell cell, int64_t column,
                             const char *cause, pc_error *error) {
    enum { MOST_SHOWN = 40 };
    const char *name = column < table->schema->width ? table->schema->columns[column].name : NULL;
    int shown = 0;
    while (shown < pc_min(cell.end - cell.begin, MOST_SHOWN) &&
           (unsigned char)cell.begin[shown] >= ' ')
        shown++;
    return PC_FAIL(error, PC_BAD_DATA, "line %" PRId64 ", column %" PRId64 "%s%s%s: '%.*s' %s",
                   pc_line_number(table, cell.begin), column, name ? " (" : "", name ? name : "",
                   name ? ")" : "", shown, cell.begin, cause);
}

static const char *fault_of_feature(pc_cell_kind kind, double value) {
    static const char *const faults[] = {
        [PC_CELL_BLANK] = "is empty, and missing values are not supported yet",
        [PC_CELL_MISSING] = "is a missing value, and those are not supported yet",
        [PC_CELL_NUMBER] = "is beyond the limit of 1e100",
        [PC_CELL_DRESSED] = "is not a plain number; save it without grouping, units or currency, "
                            "or name its decimal mark with --decimal",
        [PC_CELL_WORD] = "is not a number; --ignore leaves a column out, and --header yes takes "
                         "the first line for names",
    };
    return kind == PC_CELL_NUMBER && pc_value_fits(value) ? NULL : faults[kind];
}

/* Any cell at all, where parse_row takes only the plain numbers. */
static pc_status take_cell(const pc_text_table *table, pc_cell cell, int64_t column, double *value,
                           pc_error *error) {
    char mark = table->dialect.decimal_mark;
    pc_role role = table->schema->columns[column].role;
    const char *fault = NULL;
    if (cell.runaway) {
        fault = "opens a quote that is not closed";
    } else if (role == PC_ROLE_FEATURE) {
        pc_cell_kind kind = pc_classify(cell, mark, value);
        fault = fault_of_feature(kind, *value);
    } else if (role == PC_ROLE_EMPTY && pc_is_numeric(pc_classify(cell, mark, value))) {
        fault = "stands below empty cells, and missing values are not supported yet";
    }
    return fault ? refuse_cell(table, cell, column, fault, error) : PC_OK;
}

/* Only empty cells may be lacking at the end of a row, or be there in excess. */
static pc_status end_row(const pc_text_table *table, pc_cursor *cursor, int64_t cells, bool last,
                         pc_error *error) {
    const pc_schema *schema = table->schema;
    for (int64_t j = cells; j < schema->width; j++)
        if (schema->columns[j].role != PC_ROLE_EMPTY)
            return PC_FAIL(error, PC_BAD_DATA,
                           "line %" PRId64 ", column %" PRId64 ": the row ends after %" PRId64
                           " of its %" PRId64 " cells",
                           pc_line_number(table, cursor->at - 1), cells, cells, schema->width);
    for (int64_t j = cells; !last; j++) {
        pc_cell cell = pc_next_cell(&table->dialect, cursor);
        if (cell.begin < cell.end)
            return refuse_cell(table, cell, j, "is a cell more than the other rows have", error);
        last = cell.last;
    }
    return PC_OK;
}

static inline bool take_plain_number(const pc_dialect *dialect, pc_cursor *cursor, double *value,
                                     bool *last) {
    const char *begin = pc_skip_padding(dialect, cursor->at, cursor->end);
    const char *end = pc_parse_number(begin, cursor->end, dialect->decimal_mark, value);
    return end && pc_value_fits(*value) && pc_end_cell(dialect, end, cursor, last);
}

/* Moves `*values` past the row's features. */
static pc_status parse_row(const pc_text_table *table, const pc_dialect *dialect, pc_cursor *cursor,
                           double **values, pc_error *error) {
    const pc_column *columns = table->schema->columns;
    /* Numbers with decimal commas between commas are quoted; unquoted, they would run together. */
    bool plain = dialect->decimal_mark != dialect->separator, last = false;
    int64_t j = 0;
    for (; j < dialect->width && !last; j++) {
        bool feature = columns[j].role == PC_ROLE_FEATURE;
        double value = 0;
        if (!(feature && plain && take_plain_number(dialect, cursor, &value, &last))) {
            pc_cell cell = pc_next_cell(dialect, cursor);
            PC_TRY(take_cell(table, cell, j, &value, error));
            last = cell.last;
        }
        if (feature)
            *(*values)++ = value;
    }
    return last && j == dialect->width ? PC_OK : end_row(table, cursor, j, last, error);
}

pc_status pc_parse_rows(const void *state, pc_row_block *block, pc_error *error) {
    const pc_text_table *table = state;
    const pc_dialect dialect = table->dialect;
    const char *begin = block->resume ? block->resume : pc_seek_row(table, block->first_row).at;
    pc_cursor cursor = {begin, table->body.end};
    double *values = block->values;
    for (int64_t i = 0; i < block->rows; i++) {
        pc_find_record(&dialect, &cursor);
        PC_TRY(parse_row(table, &dialect, &cursor, &values, error));
    }
    pc_source_done_with(table->source, begin, cursor.at);
    block->resume = cursor.at;
    return PC_OK;
}

pc_status pc_refuse_total_row(const pc_text_table *table, pc_error *error) {
    static const char *const totals[] = {"total", "total:", "totals", "grand total", NULL};
    pc_cursor cursor = pc_seek_row(table, table->n - 1);
    pc_find_record(&table->dialect, &cursor);
    pc_cell cell = pc_next_cell(&table->dialect, &cursor);
    if (table->schema->columns[0].role == PC_ROLE_IGNORED || !pc_cell_among(cell, totals))
        return PC_OK;
    return refuse_cell(table, cell, 0,
                       "looks like a sum of the rows; -n stops before it, and --ignore 0 keeps it",
                       error);
}
