/* A published table, and the study that knows how to set ours beside it. */
#ifndef PC_BENCH_PUBLISHED_H
#define PC_BENCH_PUBLISHED_H

#include "analysis/results.h"
#include "report/document.h"

typedef struct {
    const char *machine;
    int64_t n, d, k, ranks;
    double seconds;
} pc_published_row;

typedef PC_LIST(pc_published_row) pc_published_rows;

typedef struct {
    const struct pc_study *study;
    pc_published_rows rows;
} pc_published;

typedef struct pc_study {
    const char *file;   /* the table's name in results/published/ */
    const char *credit; /* for a figure's key */
    const char *phase;  /* the one that the report timed */
    /* The report's machine that a curve with this result on it stands beside, or NULL. */
    const char *(*machine_for)(const pc_result *result);
    /* The report's tables with ours beside them, and a verdict on each of its claims. */
    void (*describe)(pc_document *document, const pc_published *published, pc_results series);
} pc_study;

extern const pc_study pc_ayramo_study;

/* The file's name picks the study. */
pc_status pc_read_published(pc_pool *pool, const char *path, pc_published *published,
                            pc_error *error);

/* The rows of one machine and shape, from the fewest ranks up. */
pc_published_rows pc_published_curve(pc_pool *pool, const pc_published *published,
                                     const char *machine, int64_t n, int64_t d, int64_t k);

#endif
