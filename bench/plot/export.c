/* Writes a figure's table as CSV that gnuplot can read. */
#include "base/integers.h"
#include "plot/figure.h"

typedef struct {
    int64_t panel, curve; /* from 1 */
    int64_t published;
    pc_mark mark;
    const char *title, *x_label, *time_label;
} row;

#define MARK(field) PC_NAMED_COLUMN(#field, row, mark.field)
#define ESTIMATE(field)                                                                            \
    PC_NAMED_COLUMN(#field, row, mark.field.value),                                                \
        PC_NAMED_COLUMN(#field "_low", row, mark.field.low),                                       \
        PC_NAMED_COLUMN(#field "_high", row, mark.field.high)

/* clang-format off */
static const pc_column columns[] = {
    PC_COLUMN(row, panel), PC_COLUMN(row, curve), PC_COLUMN(row, published),
    MARK(x), MARK(ideal), ESTIMATE(time), ESTIMATE(speedup), ESTIMATE(efficiency),
    MARK(panel_title), MARK(curve_title), MARK(source),
    PC_COLUMN(row, title), PC_COLUMN(row, x_label), PC_COLUMN(row, time_label),
    {0},
};
/* clang-format on */

/* gnuplot ends a cell at a comma, a double quote or a line break, even within quotes, and reads a
 * backslash as an escape. Each gets a stand-in. */
static const char *legible(pc_pool *pool, const char *text) {
    static const char troubles[] = ",\"\\\n\r", stand_ins[] = ";'/  ";
    char *copy = pc_format(pool, "%s", text);
    for (char *letter = copy; (letter = strpbrk(letter, troubles));)
        *letter = stand_ins[strchr(troubles, *letter) - troubles];
    return copy;
}

int64_t pc_count_pages(pc_pool *pool, const pc_figure *figure) {
    pc_words panels = {0};
    PC_EACH(mark, figure->marks)
        pc_place(pool, &panels, mark->panel_title);
    return pc_divide_up(panels.count, figure->panels_a_page);
}

void pc_write_figure(FILE *stream, const pc_findings *findings, const pc_result *first,
                     const pc_figure *figure, int64_t page) {
    pc_pool *pool = findings->pool;
    const char *title =
        pc_format(pool, "%s on %s: %s",
                  pc_join(pool, *first->point.series ? first->point.algorithm : "", ", ",
                          pc_series_title(findings, first)),
                  first->machine, figure->timing ? figure->timing : pc_describe_timing(findings));
    const char *time_label = pc_format(
        pool, "Time%s (%s)",
        findings->view.per_iteration && !figure->timing ? " per iteration" : "", figure->unit.name);
    pc_words panels = {0}, curves = {0};
    pc_write_csv_header(stream, columns);
    PC_EACH(mark, figure->marks) {
        int64_t panel = pc_place(pool, &panels, mark->panel_title);
        if (panel / figure->panels_a_page != page)
            continue;
        row line = {.panel = panel % figure->panels_a_page + 1,
                    .curve = pc_place(pool, &curves, mark->curve_title) + 1,
                    .published = *mark->source != '\0',
                    .mark = *mark,
                    .title = legible(pool, title),
                    .x_label = figure->x_label,
                    .time_label = time_label};
        line.mark.time = pc_scaled(mark->time, figure->unit.per_second);
        line.mark.panel_title = legible(pool, mark->panel_title);
        line.mark.curve_title = legible(pool, mark->curve_title);
        pc_write_csv_row(stream, columns, &line);
    }
}
