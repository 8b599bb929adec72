/* The table of backends. */
#include "backends/backend.h"

static const pc_backend BACKENDS[] = {
    {"cpu", &pc_cpu_kmeans, &pc_cpu_matrix, &pc_cpu_pam, &pc_cpu_greedy},
    {"reference", &pc_reference_kmeans, &pc_reference_matrix, &pc_reference_pam,
     &pc_reference_greedy},
};

pc_status pc_find_backend(const char *name, const pc_backend **backend, pc_error *error) {
    for (*backend = BACKENDS; *backend < BACKENDS + PC_LENGTH(BACKENDS); ++*backend)
        if (!name || strcmp(name, (*backend)->name) == 0)
            return PC_OK;
    return PC_FAIL(error, PC_WRONG_CALL, "there is no backend '%s'; there are cpu and reference",
                   name);
}
