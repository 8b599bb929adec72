/* The check command: scores given centres and labels by the definition. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/answer_files.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/summary.h"

pc_status pc_validate_check(pc_session *session, pc_call *call) {
    if (!call->centres || !call->labels)
        return PC_FAIL(&session->context->error, PC_WRONG_CALL,
                       "check needs --centres and --labels");
    PC_TRY(pc_validate_rows(session, call));
    PC_TRY(pc_validate_input(session, call->centres));
    return pc_validate_input(session, call->labels);
}

static void print_score(const pc_call *call, const pc_input *input, const pc_score *score) {
    if (!call->json) {
        pc_print_input(stdout, call, input);
        printf("Objective  %.10g (sum of squares, k = %" PRId64 ")\n", score->objective, call->k);
        printf("Labels     %" PRId64 " misassigned: nearer to another centre than to their own\n",
               score->misassigned);
        return;
    }
    json_t *report = json_pack("{sI sf sI}", "k", (json_int_t)call->k, "objective",
                               score->objective, "misassigned", (json_int_t)score->misassigned);
    pc_report_input(report, call, input);
    pc_print_json_line(stdout, report);
    json_decref(report);
}

static pc_status score_files(pc_session *session, pc_call *call, double **centres,
                             int32_t **labels) {
    PC_TRY(pc_load_rows(session, call));
    PC_TRY(pc_read_centres(session, call->centres, &call->k, centres));
    PC_TRY(pc_read_labels(session, call->labels, call->k, labels));
    pc_kmeans_answer answer = {.k = call->k, .centres = *centres, .labels = *labels};
    pc_score score;
    PC_TRY(pc_kmeans_check(session->context, &session->input.table, &answer, &score));
    if (session->context->rank == 0)
        print_score(call, &session->input, &score);
    return PC_OK;
}

pc_status pc_run_check(pc_session *session, pc_call *call) {
    double *centres = NULL;
    int32_t *labels = NULL;
    pc_status status = score_files(session, call, &centres, &labels);
    free(centres);
    free(labels);
    return status;
}
