/* Times a clustering, once or repeatedly, in the same way for every algorithm. */
#ifndef PC_CLI_TIMING_H
#define PC_CLI_TIMING_H

#include "cli/session.h"

typedef struct {
    /* Clusters from fresh state. Gives this rank's seconds, and the answer's checksum. */
    pc_status (*run)(void *state, double seconds[PC_PHASES], uint64_t *checksum);
    void (*discard)(void *state); /* releases the answer of the run before */
    void *state;
} pc_trial;

/* Runs the trial as the session's `min_time` asks, and leaves the last answer in its state. Adds
 * `checksum`, `seconds`, `spread`, `peak_bytes` and, in a batch, `times` to the report.
 * Collective. */
pc_status pc_time_trial(pc_session *session, const pc_trial *trial, json_t *report);

#endif
