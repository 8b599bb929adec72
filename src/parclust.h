/* libparclust: exact parallel clustering, with one answer on any hardware and layout.
 *
 * The library never prints, exits or calls MPI_Init. A function marked "collective" must be called
 * by every rank of the context, with the same options; it then returns the same status and message
 * on all of them. Rows, columns and clusters count from 0. */
#ifndef PARCLUST_H
#define PARCLUST_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    PC_OK,
    PC_WRONG_CALL,  /* an option or argument that can never be right */
    PC_BAD_DATA,    /* the input cannot be clustered as asked */
    PC_UNSUPPORTED, /* this build, backend or machine lacks something */
    PC_NO_MEMORY,
    PC_SYSTEM, /* the operating system refused */
    PC_CANCELLED,
} pc_status;

/* ---- Contexts ---- */

/* Where and how to compute. One thread uses a context at a time. */
typedef struct pc_context pc_context;

/* Called on every rank between the steps of a long phase. Returning false on any rank cancels. */
typedef bool pc_progress(void *user, const char *phase, int64_t step, int64_t most_steps);

/* Nothing here changes an answer. Zeros mean the defaults. */
typedef struct {
    const char *backend; /* "cpu" (the default) or "reference" */
    const char *isa;     /* the cpu backend's kernels; by default PARCLUST_ISA, else the best */
    const char *screen;  /* pins its precision: "int8", "int16" or "float32" */
    int threads;         /* by default OMP_NUM_THREADS, else this rank's share of its cores */
    pc_progress *progress;
    void *user;
} pc_settings;

/* A context for one process, or NULL without memory. parclust_mpi.h has the one for many. */
pc_context *pc_context_create(void);
void pc_context_destroy(pc_context *context);

/* Replaces the settings, whose strings must outlive their use. Collective. */
pc_status pc_context_configure(pc_context *context, const pc_settings *settings);

/* The instruction set that the cpu backend would use here, or NULL if the settings name one that
 * this machine lacks. */
const char *pc_kernel_isa(pc_context *context);

/* The cause of the latest failure. */
const char *pc_context_message(const pc_context *context);

/* Parts of a call's time. PC_COMMUNICATE is spent within the others, and all within PC_CLUSTER. */
typedef enum {
    PC_CLUSTER,
    PC_PREPARE,
    PC_SEED,
    PC_ITERATE,
    PC_FINISH,
    PC_COMMUNICATE,
    PC_PHASES
} pc_phase;

const char *pc_phase_name(pc_phase phase);

/* ---- Tables ---- */

typedef enum { PC_FLOAT32, PC_FLOAT64 } pc_type;

/* A read-only view of this rank's rows. Ranks hold consecutive blocks in rank order; a block may be
 * empty. Values are finite, and the largest magnitude is 0 or from 1e-100 to 1e100. */
typedef struct {
    const void *values;
    pc_type type;
    int64_t n;         /* rows on all ranks together */
    int64_t d;         /* columns */
    int64_t first_row; /* the global number of this rank's first row */
    int64_t rows;      /* rows on this rank */
    int64_t stride;    /* values from one row to the next, at least d */
} pc_table;

/* Made rows depend on the recipe alone, never on the layout; a larger n only adds rows. */
typedef struct {
    const char *kind; /* "blobs" or "uniform" (in [0, 1)) */
    int64_t n, d;
    int64_t k;     /* blobs: the number of true centres */
    double spread; /* blobs: the standard deviation of the true centres around 0 */
    double noise;  /* blobs: the standard deviation of the rows around their centre */
    uint64_t seed;
    pc_type type;
} pc_recipe;

/* Makes this rank's share of the rows. Release them with pc_table_free. Collective. */
pc_status pc_generate(pc_context *context, const pc_recipe *recipe, pc_table *table);
void pc_table_free(pc_table *table);

/* A hash of the shape and the values, whatever their type and layout. Collective. */
uint64_t pc_table_hash(pc_context *context, const pc_table *table);

/* ---- k-means ---- */

#define PC_MAX_CLUSTERS (1 << 24)
#define PC_MAX_COLUMNS (1 << 20)

typedef enum { PC_INIT_PLUS_PLUS, PC_INIT_RANDOM, PC_INIT_FIRST, PC_INIT_GIVEN } pc_init;
typedef enum { PC_METHOD_AUTO, PC_METHOD_LLOYD, PC_METHOD_PRUNED } pc_method;
typedef enum {
    PC_STOP_LABELS, /* when no label changes */
    PC_STOP_ERROR,  /* also when the sum of unsquared distances no longer falls */
} pc_stop;

typedef struct {
    int64_t k;
    pc_init init;
    const double *start; /* PC_INIT_GIVEN: k rows of d values, the same on every rank */
    int64_t runs;        /* the run with the least objective is returned; the first, on a tie */
    uint64_t seed;
    int64_t max_iterations; /* 0 labels the rows by the start itself */
    pc_stop stop;
    pc_method method; /* changes the time, never the answer */
} pc_kmeans_options;

/* Greedy k-means++, one run, seed 1, at most 300 iterations, until no label changes. */
pc_kmeans_options pc_kmeans_defaults(int64_t k);

typedef enum { PC_CONVERGED, PC_ENDED_BY_ERROR_RULE, PC_ENDED_BY_MAX_ITERATIONS } pc_ending;

/* How a backend went about it on this rank. The strings are static. */
typedef struct {
    const char *backend;
    const char *isa;    /* "scalar" for the reference backend */
    const char *method; /* "lloyd" or "pruned" */
    const char *screen; /* the last precision that scored centres: int8, int16, float32 or none */
    int threads;
    int64_t rows_scored; /* over all assignments; pruning lowers it */
} pc_choices;

/* Every label is the nearest of these centres, and the objective is theirs. */
typedef struct {
    int64_t k;
    int32_t *labels; /* one for each of this rank's rows */
    double *centres; /* k rows of d values */
    int64_t *sizes;  /* converged with empty clusters: the others are all the distinct rows */
    double objective;
    int64_t iterations;     /* of the returned run */
    int64_t all_iterations; /* of all runs together */
    pc_ending ending;
    pc_choices choices;
    double seconds[PC_PHASES]; /* on this rank */
} pc_kmeans_result;

/* Lloyd's algorithm. After success, release the result with pc_kmeans_free. Collective. */
pc_status pc_kmeans(pc_context *context, const pc_table *table, const pc_kmeans_options *options,
                    pc_kmeans_result *result);
void pc_kmeans_free(pc_kmeans_result *result);

/* A hash of the options that change the answer, and of the rows' pc_table_hash. Equal problems have
 * equal checksums. */
uint64_t pc_kmeans_problem(uint64_t table_hash, int64_t d, const pc_kmeans_options *options);

/* A hash of the labels, centres, objective and iteration count. Collective. */
uint64_t pc_kmeans_checksum(pc_context *context, const pc_table *table,
                            const pc_kmeans_result *result);

/* Anyone's answer, to be scored by the definition. */
typedef struct {
    int64_t k;
    const double *centres; /* k rows of d values */
    const int32_t *labels; /* one for each of this rank's rows */
    int64_t sample;        /* look at about this many rows, with the reference backend; 0 for all */
} pc_kmeans_answer;

typedef struct {
    int64_t rows;        /* how many were looked at */
    int64_t misassigned; /* of those, how many have a strictly nearer centre than their own */
    double objective;    /* of those, with the labels as given */
} pc_kmeans_score;

/* Collective. */
pc_status pc_kmeans_check(pc_context *context, const pc_table *table,
                          const pc_kmeans_answer *answer, pc_kmeans_score *score);

#ifdef __cplusplus
}
#endif
#endif
