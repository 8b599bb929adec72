/* Reads what a call names, and words its results. */
#include "report/findings.h"

#include <inttypes.h>

#include "record/journal.h"
#include "support/files.h"

#define AT(field) offsetof(pc_findings, field)

const pc_option pc_findings_options[] = {
    {"--phase", "P", PC_OPTION_TEXT, AT(view.phase),
     "the time to show (cluster, the whole call; with --published, the report's)", 0},
    {"--per-iteration", NULL, PC_OPTION_FLAG, AT(view.per_iteration),
     "divide each time by its run's iterations", 0},
    {"--base", "RANKS", PC_OPTION_COUNT, AT(view.base_ranks),
     "the base of speedups (the smallest layout)", 1},
    {"--published", "FILE.csv", PC_OPTION_TEXT, AT(published_path),
     "set a table from results/published/ beside ours", 0},
    {"--claims", "AUTHOR", PC_OPTION_TEXT, AT(author),
     "judge the claims of a report that has no table: rechkalov", 0},
    {0},
};

static pc_status take_record(void *target, const char *name, const char *value, pc_error *error) {
    pc_findings *findings = target;
    if (name)
        return PC_FAIL(error, PC_WRONG_CALL, "there is no option %s; see --help", name);
    pc_place(findings->pool, &findings->paths, value);
    return PC_OK;
}

/* A slip in a name would otherwise give a table of blanks. */
static pc_status check_view(const pc_findings *findings, pc_error *error) {
    const pc_view *view = &findings->view;
    bool untimed = false, timed = false, based = false, opposed = false;
    PC_EACH(result, findings->results) {
        untimed |= (*result)->verdict == PC_MISSING && (*result)->readings.count;
        timed |= (*result)->verdict == PC_VALID;
        based |= (*result)->base != NULL;
        opposed |= !isnan((*result)->against.value);
    }
    if (untimed && !timed)
        return PC_FAIL(error, PC_WRONG_CALL, "no sample has a %s", pc_describe_timing(findings));
    if (timed && !based)
        return PC_FAIL(error, PC_WRONG_CALL, "no valid point has %s",
                       pc_counted(findings->pool, view->base_ranks, "rank"));
    if (timed && view->against && !opposed)
        return PC_FAIL(error, PC_WRONG_CALL, "no valid point has the backend %s", view->against);
    return PC_OK;
}

pc_status pc_find(const pc_invocation *call, const pc_option *const *options,
                  pc_findings *findings) {
    pc_pool *pool = findings->pool = call->pool;
    pc_parser parser = {options, findings, take_record};
    PC_TRY(pc_parse_options(&parser, call->count, call->words, call->error));
    if (!findings->paths.count)
        return PC_FAIL(call->error, PC_WRONG_CALL, "name a record");
    if (findings->published_path && findings->author)
        return PC_FAIL(call->error, PC_WRONG_CALL, "give --published or --claims, not both");
    if (findings->author)
        PC_TRY(pc_choose_claims(pool, findings->author, &findings->published, call->error));
    if (findings->published_path)
        PC_TRY(
            pc_read_published(pool, findings->published_path, &findings->published, call->error));
    if (!findings->view.phase)
        findings->view.phase =
            findings->published.study ? findings->published.study->phase : "cluster";
    PC_EACH(path, findings->paths) {
        pc_record record;
        PC_TRY(pc_read_record(pool, *path, &record, call->error));
        pc_results results = pc_summarise(pool, &record, *path, findings->view);
        PC_EACH(result, results)
            PC_PUSH(pool, findings->results, *result);
    }
    return check_view(findings, call->error);
}

const char *pc_describe_timing(const pc_findings *findings) {
    bool whole = pc_same(findings->view.phase, "cluster");
    return pc_format(findings->pool, "time of the %s%s%s", whole ? "whole call" : "phase ",
                     whole ? "" : findings->view.phase,
                     findings->view.per_iteration ? " per iteration" : "");
}

const char *pc_series_title(const pc_findings *findings, const pc_result *result) {
    pc_pool *pool = findings->pool;
    const char *record = findings->paths.count > 1 ? basename(pc_stem(pool, result->record)) : "";
    return pc_join(pool, record, ": ",
                   *result->point.series ? result->point.series : result->point.algorithm);
}

const char *pc_short_count(pc_pool *pool, int64_t count) {
    if (count && count % 1000000 == 0)
        return pc_format(pool, "%" PRId64 "M", count / 1000000);
    if (count && count % 1000 == 0)
        return pc_format(pool, "%" PRId64 "k", count / 1000);
    return pc_format(pool, "%" PRId64, count);
}

static const char *dimension(pc_pool *pool, const char *name, int64_t count) {
    return count ? pc_format(pool, "%s = %s", name, pc_short_count(pool, count)) : "";
}

const char *pc_describe_problem(pc_pool *pool, const pc_result *result, bool with_n) {
    bool square = pc_same(result->metric, "precomputed"); /* so d is n */
    const char *parts[] = {basename(result->data),
                           with_n ? dimension(pool, "n", result->n) : "",
                           dimension(pool, "d", square ? 0 : result->d),
                           dimension(pool, "k", pc_finds_k(result) ? 0 : result->k),
                           pc_same(result->type, "float32") ? "" : result->type,
                           pc_same(result->metric, "euclidean") ? "" : result->metric,
                           *result->threshold ? pc_format(pool, "threshold %s", result->threshold)
                                              : "",
                           pc_same(result->rank, "count") ? "rank count" : "",
                           result->detail,
                           NULL};
    const char *text = "";
    for (const char **part = parts; *part; part++)
        text = pc_join(pool, text, ", ", *part);
    return text;
}

const char *pc_three_digits(pc_pool *pool, double value) {
    if (!isfinite(value))
        return "-";
    int decimals = value > 0 ? (int)fmax(2 - floor(log10(value * 1.0005)), 0) : 0;
    return pc_format(pool, "%.*f", decimals, value);
}

const char *pc_describe_estimate(pc_pool *pool, pc_estimate estimate) {
    const char *value = pc_three_digits(pool, estimate.value);
    if (isnan(estimate.low))
        return value;
    return pc_format(pool, "%s [%s, %s]", value, pc_three_digits(pool, estimate.low),
                     pc_three_digits(pool, estimate.high));
}

pc_unit pc_unit_for(pc_results results) {
    double least = INFINITY;
    PC_EACH(result, results)
        least = fmin(least, (*result)->seconds.value);
    return least < 0.1 ? (pc_unit){"ms", 1e3} : (pc_unit){"s", 1};
}
