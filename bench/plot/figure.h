/* A figure as the table that plots/ draws: a row for each mark, with all of its labels. */
#ifndef PC_BENCH_FIGURE_H
#define PC_BENCH_FIGURE_H

#include "report/findings.h"

typedef struct {
    const char *panel_title, *curve_title;
    const char *source; /* "" for a measurement; else whose published figure it is */
    double x, ideal;    /* the ideal speedup */
    pc_estimate time, speedup, efficiency;
} pc_mark;

typedef struct {
    const char *name; /* of its table, within the series */
    const char *x_label;
    const char *timing; /* what its times are, or NULL for the view's phase */
    pc_unit unit;
    const char *const *scripts; /* each draws the table its own way; ends with NULL */
    int64_t panels_a_page;
    PC_LIST(pc_mark) marks; /* those of a curve follow one another */
} pc_figure;

/* Each takes a series' valid results, and has no marks if they hold nothing of its kind. */
pc_figure pc_scaling_figure(const pc_findings *findings, pc_results series);
pc_figure pc_size_figure(const pc_findings *findings, pc_results series);
pc_figure pc_comparison_figure(const pc_findings *findings, pc_results series);
pc_figure pc_phase_figure(const pc_findings *findings, pc_results series);
pc_figure pc_device_figure(const pc_findings *findings, pc_results series);

int64_t pc_count_pages(pc_pool *pool, const pc_figure *figure);

/* Writes one page as CSV. `first` is any result of the series. */
void pc_write_figure(FILE *stream, const pc_findings *findings, const pc_result *first,
                     const pc_figure *figure, int64_t page);

#endif
