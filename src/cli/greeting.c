/* Gathers what a record needs in order to repeat a run. */
#include "cli/greeting.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/collective.h"
#include "base/cores.h"
#include "base/hash.h"
#include "base/memory.h"
#include "cli/json.h"
#include "commit.h"
#include "compiler.h"

static uint64_t executable_hash(void) {
    uint64_t hash = 0, word = 0;
    FILE *stream = fopen("/proc/self/exe", "re");
    if (!stream)
        return 0;
    while (fread(&word, 1, sizeof word, stream))
        hash = pc_hash(hash, word);
    fclose(stream);
    return hash;
}

static json_t *describe_build(void) {
    char mpi[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    MPI_Get_library_version(mpi, &length); /* allowed before MPI_Init */
    mpi[strcspn(mpi, ",\n")] = '\0';
    return json_pack("{so ss ss so so}", "id", pc_json_hash(executable_hash()), "commit", PC_COMMIT,
                     "compiler", PC_COMPILER, "flags", pc_json_text(PC_FLAGS), "mpi",
                     pc_json_text(mpi));
}

/* Linux names the model on x86 only; elsewhere the architecture stands in. */
static json_t *processor_name(void) {
    struct utsname system = {0};
    uname(&system);
    char line[512], model[256] = "";
    FILE *stream = fopen("/proc/cpuinfo", "re");
    while (stream && !model[0] && fgets(line, sizeof line, stream))
        sscanf(line, "model name : %255[^\n]", model);
    if (stream)
        fclose(stream);
    return pc_json_text(model[0] ? model : system.machine);
}

typedef struct {
    char host[256], node[256];
    pc_cores cores;
} binding;

static binding own_binding(void) {
    binding mine = {.cores = pc_bound_cores()};
    gethostname(mine.host, sizeof mine.host - 1);
    const char *node = getenv("SLURMD_NODENAME");
    snprintf(mine.node, sizeof mine.node, "%s", node ? node : mine.host);
    return mine;
}

static json_t *describe_bindings(const binding *all, int ranks) {
    json_t *array = json_array();
    for (const binding *rank = all; rank < all + ranks; rank++) {
        json_t *cores = json_array();
        for (int core = 0; core < rank->cores.on_machine; core++)
            if (rank->cores.bound[core])
                json_array_append_new(cores, json_integer(core));
        json_array_append_new(array, json_pack("{so so so}", "host", pc_json_text(rank->host),
                                               "node", pc_json_text(rank->node), "cores", cores));
    }
    return array;
}

static void print_greeting(const binding *all, int ranks, const char *isa) {
    json_t *machine = json_pack("{so ss si}", "cpu", processor_name(), "isa", isa ? isa : "none",
                                "cores", all->cores.on_machine);
    json_t *greeting =
        json_pack("{si ss ss sb si so so so}", "protocol", 1, "program", "parclust", "version",
                  PC_VERSION, "exact", true, "ranks", ranks, "build", describe_build(), "machine",
                  machine, "bindings", describe_bindings(all, ranks));
    pc_print_json_line(stdout, greeting);
    json_decref(greeting);
}

pc_status pc_print_greeting(pc_context *context) {
    binding mine = own_binding(), *all = NULL;
    const char *isa = pc_kernel_isa(context);
    pc_status status = pc_agree(context, PC_ALLOCATE(&context->error, all, context->ranks));
    if (status == PC_OK)
        pc_gather_all(context, &mine, sizeof mine, all);
    if (status == PC_OK && context->rank == 0)
        print_greeting(all, context->ranks, isa);
    free(all);
    return status;
}
