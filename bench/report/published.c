/* Reads a published table: plain CSV, whose columns go by name. */
#include "report/published.h"

#include <stdlib.h>

#include "support/files.h"

static const pc_study *const studies[] = {&pc_ayramo_study, NULL};

static const pc_column columns[] = {
    PC_COLUMN(pc_published_row, machine),
    PC_COLUMN(pc_published_row, n),
    PC_COLUMN(pc_published_row, d),
    PC_COLUMN(pc_published_row, k),
    PC_COLUMN(pc_published_row, ranks),
    PC_COLUMN(pc_published_row, seconds),
    {0},
};

static pc_published_row read_row(pc_words header, pc_words cells) {
    pc_published_row row = {.machine = ""};
    for (const pc_column *column = columns; column->name; column++)
        for (int64_t i = 0; i < header.count && i < cells.count; i++) {
            if (!pc_same(header.at[i], column->name))
                continue;
            if (column->kind == PC_TEXT)
                PC_CELL(const char *, &row, column) = cells.at[i];
            else if (column->kind == PC_REAL)
                PC_CELL(double, &row, column) = strtod(cells.at[i], NULL);
            else
                PC_CELL(int64_t, &row, column) = strtoll(cells.at[i], NULL, 10);
        }
    return row;
}

pc_status pc_read_published(pc_pool *pool, const char *path, pc_published *published,
                            pc_error *error) {
    const char *known = "";
    for (const pc_study *const *study = studies; *study; study++) {
        known = pc_join(pool, known, ", ", (*study)->file);
        if (pc_same((*study)->file, basename(path)))
            published->study = *study;
    }
    if (!published->study)
        return PC_FAIL(error, PC_WRONG_CALL, "--published takes %s, not %s", known, path);
    pc_bytes text;
    PC_TRY(pc_read_file(pool, path, &text, error));
    pc_words lines = pc_split(pool, text.at, '\n'), header = pc_split(pool, lines.at[0], ',');
    for (int64_t i = 1; i < lines.count; i++) {
        pc_published_row row = read_row(header, pc_split(pool, lines.at[i], ','));
        if (row.seconds > 0 && row.ranks > 0)
            PC_PUSH(pool, published->rows, row);
        else if (*lines.at[i])
            return PC_FAIL(error, PC_BAD_DATA, "%s:%d has no ranks and seconds", path, (int)i + 1);
    }
    return PC_OK;
}

pc_published_rows pc_published_curve(pc_pool *pool, const pc_published *published,
                                     const char *machine, int64_t n, int64_t d, int64_t k) {
    pc_published_rows curve = {0};
    PC_EACH(row, published->rows)
        if (pc_same(row->machine, machine) && row->n == n && row->d == d && row->k == k)
            PC_PUSH(pool, curve, *row);
    return curve;
}
