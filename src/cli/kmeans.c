/* The kmeans command. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/collective.h"
#include "base/integers.h"
#include "cli/answer_files.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/summary.h"
#include "cli/timing.h"

static pc_init init_of(const pc_call *call) {
    static const char *const names[] = {
        [PC_INIT_PLUS_PLUS] = "kmeans++", [PC_INIT_RANDOM] = "random", [PC_INIT_FIRST] = "first"};
    for (int64_t i = 0; i < PC_LENGTH(names); i++)
        if (strcmp(call->init, names[i]) == 0)
            return (pc_init)i;
    return PC_INIT_GIVEN;
}

/* The library knows its backends and kernels, and one value shows whether it has these. */
static pc_status try_backend(pc_context *context, const pc_call *call) {
    static const float value = 0;
    bool leader = context->rank == 0;
    pc_table table = {
        .values = &value, .n = 1, .d = 1, .stride = 1, .first_row = !leader, .rows = leader};
    pc_kmeans_options options = pc_kmeans_defaults(1);
    options.init = PC_INIT_FIRST;
    options.max_iterations = 0;
    options.method = call->method;
    pc_kmeans_result result;
    PC_TRY(pc_kmeans(context, &table, &options, &result));
    pc_kmeans_free(&result);
    return PC_OK;
}

static pc_status needs_k(pc_error *error) {
    return PC_FAIL(error, PC_WRONG_CALL, "kmeans needs -k, the number of clusters");
}

pc_status pc_validate_kmeans(pc_session *session, pc_call *call) {
    pc_error *error = &session->context->error;
    const char *start = init_of(call) == PC_INIT_GIVEN ? call->init : NULL;
    if (call->recipe.kind && !call->k && !start)
        return needs_k(error);
    if (call->k > PC_MAX_CLUSTERS)
        return PC_FAIL(error, PC_WRONG_CALL, "k is at most %d, not %" PRId64, PC_MAX_CLUSTERS,
                       call->k);
    PC_TRY(pc_validate_rows(session, call));
    if (call->request.rows && call->k > call->request.rows)
        return PC_FAIL(error, PC_BAD_DATA, "cannot make %" PRId64 " clusters of %" PRId64 " rows",
                       call->k, call->request.rows);
    pc_status status = start ? pc_validate_input(session, start) : PC_OK;
    if (status != PC_OK)
        return PC_FAIL(error, status, "--init takes kmeans++, random, first or a file; %s",
                       error->message);
    PC_TRY(pc_validate_answer_files(session, call, start));
    return try_backend(session->context, call);
}

typedef struct {
    pc_session *session;
    const pc_call *call;
    pc_kmeans_options options;
    double *start;
    pc_kmeans_result result;
    json_t *report;
} job;

static pc_status cluster(void *state, double seconds[PC_PHASES], uint64_t *checksum) {
    job *work = state;
    pc_context *context = work->session->context;
    const pc_table *table = &work->session->input.table;
    pc_kmeans_result result;
    PC_TRY(pc_kmeans(context, table, &work->options, &result));
    work->result = result;
    memcpy(seconds, result.seconds, sizeof result.seconds);
    *checksum = pc_kmeans_checksum(context, table, &result);
    return PC_OK;
}

static void discard(void *state) {
    job *work = state;
    pc_kmeans_free(&work->result);
    work->result = (pc_kmeans_result){0};
}

static pc_status set_options(job *work) {
    const pc_call *call = work->call;
    int64_t k = call->k;
    if (init_of(call) == PC_INIT_GIVEN)
        PC_TRY(pc_read_centres(work->session, call->init, &k, &work->start));
    k = k ? k : work->session->input.k;
    if (!k)
        return needs_k(&work->session->context->error);
    work->options = (pc_kmeans_options){.k = k,
                                        .init = init_of(call),
                                        .start = work->start,
                                        .runs = call->runs,
                                        .seed = (uint64_t)call->seed,
                                        .max_iterations = call->max_iterations,
                                        .stop = call->stop,
                                        .method = call->method};
    return PC_OK;
}

static void report_result(const job *work) {
    static const char *const endings[] = {[PC_CONVERGED] = "converged",
                                          [PC_ENDED_BY_ERROR_RULE] = "error-rule",
                                          [PC_ENDED_BY_MAX_ITERATIONS] = "max-iter"};
    pc_session *session = work->session;
    const pc_kmeans_result *result = &work->result;
    pc_choices choices = result->choices;
    pc_sum_integers(session->context, &choices.rows_scored, 1);
    uint64_t problem =
        pc_kmeans_problem(pc_rows_hash(session), session->input.table.d, &work->options);
    const struct {
        const char *key;
        json_t *value;
    } entries[] = {
        {"k", json_integer(result->k)},
        {"objective", json_real(result->objective)},
        {"sizes", pc_json_integers(result->sizes, result->k)},
        {"iterations", json_integer(result->iterations)},
        {"all_iterations", json_integer(result->all_iterations)},
        {"runs", json_integer(work->options.runs)},
        {"converged", json_boolean(result->ending == PC_CONVERGED)},
        {"ending", json_string(endings[result->ending])},
        {"problem", pc_json_hash(problem)},
        {"backend", json_string(choices.backend)},
        {"isa", json_string(choices.isa)},
        {"method", json_string(choices.method)},
        {"screen", json_string(choices.screen)},
        {"rows_scored", json_integer(choices.rows_scored)},
        {"ranks", json_integer(session->context->ranks)},
        {"threads", json_integer(choices.threads)},
    };
    for (int64_t i = 0; i < PC_LENGTH(entries); i++)
        json_object_set_new(work->report, entries[i].key, entries[i].value);
}

static pc_status report_spot_check(const job *work) {
    const pc_table *table = &work->session->input.table;
    const int64_t most_rows = 1000, most_products = 100000000;
    int64_t affordable = pc_divide_up(most_products, work->result.k * table->d);
    pc_kmeans_answer answer = {.k = work->result.k,
                               .centres = work->result.centres,
                               .labels = work->result.labels,
                               .sample = pc_min(most_rows, affordable)};
    pc_kmeans_score score;
    PC_TRY(pc_kmeans_check(work->session->context, table, &answer, &score));
    json_object_set_new(work->report, "check",
                        json_pack("{sI sI}", "rows", (json_int_t)score.rows, "misassigned",
                                  (json_int_t)score.misassigned));
    return PC_OK;
}

static void print_summary(FILE *stream, const job *work) {
    static const char *const endings[] = {
        [PC_CONVERGED] = "converged after",
        [PC_ENDED_BY_ERROR_RULE] = "not converged: the error rule ended the run after",
        [PC_ENDED_BY_MAX_ITERATIONS] = "not converged: --max-iter ended the run after"};
    const pc_kmeans_result *result = &work->result;
    pc_print_input(stream, work->call, &work->session->input);
    fprintf(stream, "k-means    k = %" PRId64 ", ", result->k);
    if (work->options.runs > 1)
        fprintf(stream, "best of %" PRId64 " runs, ", work->options.runs);
    fprintf(stream, "%s %" PRId64 " iteration%s\n", endings[result->ending], result->iterations,
            pc_plural(result->iterations));
    pc_print_sizes(stream, result->sizes, result->k);
    int64_t filled = 0;
    for (int64_t c = 0; c < result->k; c++)
        filled += result->sizes[c] > 0;
    if (result->ending == PC_CONVERGED && filled < result->k)
        fprintf(stream,
                "Note       there %s only %" PRId64 " distinct row%s, so a cluster is empty\n",
                filled == 1 ? "is" : "are", filled, pc_plural(filled));
    fprintf(stream, "Objective  %.10g (sum of squares)\n", result->objective);
    pc_print_time(stream, work->report);
}

static pc_status run(job *work) {
    pc_session *session = work->session;
    const pc_call *call = work->call;
    PC_TRY(pc_load_rows(session, call));
    PC_TRY(set_options(work));
    json_object_set_new(work->report, "algorithm", json_string("kmeans"));
    pc_report_input(work->report, call, &session->input);
    pc_trial trial = {.run = cluster, .discard = discard, .state = work};
    PC_TRY(pc_time_trial(session, &trial, work->report));
    report_result(work);
    const pc_kmeans_result *result = &work->result;
    PC_TRY(pc_write_answer_files(session, call, result->k, result->centres, result->labels));
    if (session->reply)
        return report_spot_check(work);
    if (session->context->rank == 0 && call->json)
        pc_print_json_line(pc_summary_stream(call), work->report);
    else if (session->context->rank == 0)
        print_summary(pc_summary_stream(call), work);
    return PC_OK;
}

pc_status pc_run_kmeans(pc_session *session, pc_call *call) {
    job work = {.session = session, .call = call, .report = json_object()};
    pc_status status = run(&work);
    if (status == PC_OK && session->reply)
        json_object_update(session->reply, work.report);
    json_decref(work.report);
    discard(&work);
    free(work.start);
    return status;
}
