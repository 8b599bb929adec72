/* Centres and labels as files. Every function is collective. */
#ifndef PC_CLI_ANSWER_FILES_H
#define PC_CLI_ANSWER_FILES_H

#include "cli/session.h"

/* Any algorithm's answer, as a view of its result. */
typedef struct {
    int64_t n, rows, k; /* `rows` of the labels are this rank's */
    const int32_t *labels;
    const int64_t *sizes;
    const double *centres;  /* k-means has these, */
    const int64_t *medoids; /* and the others these */
    pc_metric metric;
    int64_t iterations;
    pc_ending ending;
    uint64_t problem;
    pc_choices choices;
} pc_answer;

/* Gives every rank all the centres in a file, which must have the rows' columns. `*k` is the number
 * to expect, or 0 to learn it. The caller frees `*centres`, also after a failure. */
pc_status pc_read_centres(pc_session *session, const char *path, int64_t *k, double **centres);

/* Gives each rank the labels of its rows. The caller frees `*labels`, also after a failure. */
pc_status pc_read_labels(pc_session *session, const char *path, int64_t k, int32_t **labels);

/* Checks the call's --labels and --centres before any work. `start` is a further input, or NULL. */
pc_status pc_validate_answer_files(pc_session *session, const pc_call *call, const char *start);

/* Writes those of them that the call asks for. */
pc_status pc_write_answer_files(pc_session *session, const pc_call *call, const pc_answer *answer);

/* Where the summary goes: standard output, unless a file does. */
FILE *pc_summary_stream(const pc_call *call);

#endif
