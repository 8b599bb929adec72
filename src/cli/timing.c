/* Repeats a trial from a barrier, and reports the slowest rank's times. */
#include "cli/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/collective.h"
#include "base/integers.h"
#include "cli/json.h"

enum { SPREAD = PC_PHASES, MEASURES };

/* In seconds. A shorter first run may be mostly the first touch of its memory. */
static const double NEEDS_NO_WARM_UP = 2;

typedef struct {
    const pc_trial *trial;
    void *state;
    double (*samples)[MEASURES];
    int64_t count, room;
    uint64_t checksum; /* of the latest run */
} series;

static pc_status run_once(pc_context *context, series *timed) {
    enum { MOST_WORK = PC_PHASES, LEAST_WORK_NEGATED };
    if (timed->count == timed->room)
        PC_TRY(pc_agree(context,
                        PC_GROW(&context->error, timed->samples, timed->room, timed->count + 1)));
    timed->trial->discard(timed->state);
    pc_barrier(context);
    pc_run run;
    PC_TRY(timed->trial->run(timed->state, &run));
    timed->checksum = run.checksum;
    double seconds[PC_PHASES + 2];
    memcpy(seconds, run.seconds, sizeof run.seconds);
    seconds[MOST_WORK] = seconds[PC_CLUSTER] - seconds[PC_COMMUNICATE];
    seconds[LEAST_WORK_NEGATED] = -seconds[MOST_WORK];
    pc_max_doubles(context, seconds, PC_LENGTH(seconds));
    double *sample = timed->samples[timed->count++];
    memcpy(sample, seconds, PC_PHASES * sizeof *seconds);
    sample[SPREAD] = seconds[MOST_WORK] + seconds[LEAST_WORK_NEGATED];
    return PC_OK;
}

/* Every rank sees the same times, so all of them stop together. */
static pc_status repeat(pc_context *context, double min_time, series *timed) {
    PC_TRY(run_once(context, timed));
    if (min_time == 0 || timed->samples[0][PC_CLUSTER] >= fmax(min_time, NEEDS_NO_WARM_UP))
        return PC_OK;
    uint64_t first = timed->checksum;
    timed->count = 0; /* that was the warm-up */
    double total = 0;
    while (total < min_time) {
        PC_TRY(run_once(context, timed));
        if (timed->checksum != first)
            return PC_FAIL(&context->error, PC_SYSTEM, "two repetitions gave different answers");
        total += timed->samples[timed->count - 1][PC_CLUSTER];
    }
    return PC_OK;
}

static int compare_measure(const void *first, const void *second, void *measure) {
    double a = ((const double *)first)[*(int *)measure];
    double b = ((const double *)second)[*(int *)measure];
    return (a > b) - (a < b);
}

/* Reorders the samples. */
static json_t *median(const series *timed, int measure) {
    qsort_r(timed->samples, (size_t)timed->count, sizeof *timed->samples, compare_measure,
            &measure);
    double low = timed->samples[(timed->count - 1) / 2][measure];
    return json_real((low + timed->samples[timed->count / 2][measure]) / 2);
}

static bool has_phase(const series *timed, pc_phase phase) {
    return phase <= PC_PREPARE || phase >= PC_FINISH || timed->trial->phases[phase];
}

static json_t *every_time(const series *timed) {
    json_t *times = json_object();
    for (pc_phase phase = 0; phase < PC_PHASES; phase++) {
        if (!has_phase(timed, phase))
            continue;
        json_t *array = json_array();
        for (int64_t i = 0; i < timed->count; i++)
            json_array_append_new(array, json_real(timed->samples[i][phase]));
        json_object_set_new(times, pc_phase_name(phase), array);
    }
    return times;
}

static int64_t peak_bytes(pc_context *context) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    int64_t bytes = (int64_t)usage.ru_maxrss * 1024;
    pc_max_integers(context, &bytes, 1);
    return bytes;
}

static void report_times(pc_session *session, const series *timed, json_t *report) {
    json_object_set_new(report, "checksum", pc_json_hash(timed->checksum));
    json_object_set_new(report, "peak_bytes", json_integer(peak_bytes(session->context)));
    if (session->reply)
        json_object_set_new(report, "times", every_time(timed));
    json_t *seconds = json_pack("{sf}", "read", session->read_seconds);
    for (pc_phase phase = 0; phase < PC_PHASES; phase++)
        if (has_phase(timed, phase))
            json_object_set_new(seconds, pc_phase_name(phase), median(timed, phase));
    json_object_set_new(report, "seconds", seconds);
    json_object_set_new(report, "spread", median(timed, SPREAD));
}

pc_status pc_time_trial(pc_session *session, const pc_trial *trial, void *state, json_t *report) {
    series timed = {.trial = trial, .state = state};
    pc_status status = repeat(session->context, session->min_time, &timed);
    if (status == PC_OK)
        report_times(session, &timed, report);
    free(timed.samples);
    return status;
}
