/* The table of backends. */
#include "backends/backend.h"

static const pc_backend BACKENDS[] = {
    {"cpu", &pc_cpu_kmeans},
    {"reference", &pc_reference_kmeans},
};

pc_status pc_find_backend(const char *name, const pc_backend **backend, pc_error *error) {
    for (*backend = BACKENDS; *backend < BACKENDS + PC_LENGTH(BACKENDS); ++*backend)
        if (!name || strcmp(name, (*backend)->name) == 0)
            return PC_OK;
    return PC_FAIL(error, PC_UNSUPPORTED, "there is no backend '%s'; there are cpu and reference",
                   name);
}
