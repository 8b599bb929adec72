/* What a pc_context holds, for the layers of parclust itself. */
#ifndef PC_BASE_CONTEXT_H
#define PC_BASE_CONTEXT_H

#include "base/error.h"

struct pc_context {
    struct pc_communicator *communicator; /* or NULL; only collective.c knows MPI */
    int rank, ranks;
    pc_settings settings; /* with `threads` resolved */
    int default_threads;
    double seconds[PC_PHASES]; /* since the current call began */
    pc_error error;
};

/* Finds the default settings of a context whose ranks are known. Collective. */
void pc_context_start(pc_context *context);

/* Asks the progress callback, if there is one, whether this rank wants to go on. */
bool pc_keep_going(const pc_context *context, pc_phase phase, int64_t step, int64_t most_steps);

/* Adds the time since `*mark` to a phase, and moves the mark to now. */
void pc_charge(pc_context *context, pc_phase phase, double *mark);

#endif
