/* Sets our backends beside other programs: their times, the ratios, and their answers. */
#include "report/sections.h"

typedef struct {
    pc_document *document;
    pc_groups contests;
    pc_words ours, all; /* variants; ours come first among all */
    pc_unit unit;
} comparison;

static const char *contest_key(pc_pool *pool, const pc_result *result) {
    if (result->point.layout.ranks > 1)
        return NULL;
    return pc_join(pool, result->point.question, "\n",
                   pc_describe_layout(pool, result->point.layout));
}

pc_groups pc_contests(pc_pool *pool, pc_results series) {
    PC_EACH(result, series)
        if (!pc_is_own(*result))
            return pc_group(pool, series, contest_key);
    return (pc_groups){0};
}

const char *pc_describe_contest(pc_pool *pool, const pc_result *result) {
    return pc_join(pool, pc_describe_problem(pool, result, true), ", ",
                   pc_counted(pool, result->point.layout.threads, "thread"));
}

const pc_result *pc_fastest_peer(pc_results contest) {
    const pc_result *fastest = NULL;
    PC_EACH(result, contest)
        if (!pc_is_own(*result) && (*result)->verdict == PC_VALID &&
            (!fastest || (*result)->seconds.value < fastest->seconds.value))
            fastest = *result;
    return fastest;
}

static const pc_result *find(pc_results contest, const char *variant) {
    PC_EACH(result, contest)
        if (pc_same((*result)->variant, variant))
            return *result;
    return NULL;
}

static void start_table(const comparison *table, const char *caption) {
    pc_add_text(table->document, PC_PARAGRAPH, "%s", caption);
    pc_add_table(table->document, 1);
    pc_add_cell(table->document, "problem");
    PC_EACH(variant, table->all)
        pc_add_cell(table->document, *variant);
}

typedef const char *cell_maker(const comparison *table, const pc_result *result);

static void add_contest(const comparison *table, pc_results contest, cell_maker *cell) {
    pc_add_row(table->document);
    pc_add_cell(table->document, pc_describe_contest(table->document->pool, contest.at[0]));
    PC_EACH(variant, table->all) {
        const pc_result *result = find(contest, *variant);
        pc_add_cell(table->document, result ? cell(table, result) : "-");
    }
}

static const char *time_cell(const comparison *table, const pc_result *result) {
    if (result->verdict != PC_VALID)
        return pc_verdict_name(result->verdict);
    return pc_three_digits(table->document->pool, result->seconds.value * table->unit.per_second);
}

static const char *misassigned_cell(const comparison *table, const pc_result *result) {
    double share = result->misassigned;
    return isnan(share) ? "-" : pc_format(table->document->pool, "%.3g%%", 100 * share);
}

static const char *objective_cell(const comparison *table, const pc_result *result) {
    double objective = result->objective;
    return isnan(objective) ? "-" : pc_format(table->document->pool, "%.7g", objective);
}

static void add_ratios(const comparison *table, pc_results contest, pc_numbers *ratios) {
    pc_pool *pool = table->document->pool;
    const pc_result *peer = pc_fastest_peer(contest);
    pc_add_cell(table->document, peer ? peer->variant : "-");
    for (int64_t i = 0; i < table->ours.count; i++) {
        const pc_result *own = find(contest, table->ours.at[i]);
        pc_estimate ratio = peer && own ? pc_ratio(pool, peer->times, own->times) : PC_NO_ESTIMATE;
        pc_add_cell(table->document, pc_describe_estimate(pool, ratio));
        if (!isnan(ratio.value))
            PC_PUSH(pool, ratios[i], ratio.value);
    }
}

static void add_times(const comparison *table) {
    pc_document *document = table->document;
    pc_pool *pool = document->pool;
    start_table(table,
                pc_format(pool, "Medians in %s, and the fastest peer's time over each of ours:",
                          table->unit.name));
    pc_add_cell(document, "fastest peer");
    PC_EACH(variant, table->ours)
        pc_add_cell(document, pc_format(pool, "peer / %s", *variant));
    pc_numbers *ratios = pc_take(pool, table->ours.count, sizeof *ratios);
    PC_EACH(contest, table->contests) {
        add_contest(table, *contest, time_cell);
        add_ratios(table, *contest, ratios);
    }
    pc_add_row(document);
    pc_add_cell(document, "geometric mean");
    for (int64_t i = 0; i <= table->all.count; i++)
        pc_add_cell(document, "");
    for (int64_t i = 0; i < table->ours.count; i++)
        pc_add_cell(document, pc_three_digits(pool, pc_geometric_mean(ratios[i])));
}

static void add_answers(const comparison *table, const char *caption, cell_maker *cell) {
    start_table(table, caption);
    PC_EACH(contest, table->contests)
        add_contest(table, *contest, cell);
}

void pc_add_comparison(pc_document *document, pc_results series) {
    pc_pool *pool = document->pool;
    comparison table = {
        .document = document, .contests = pc_contests(pool, series), .unit = pc_unit_for(series)};
    if (!table.contests.count)
        return;
    PC_EACH(result, series)
        if (pc_is_own(*result)) {
            pc_place(pool, &table.ours, (*result)->variant);
            pc_place(pool, &table.all, (*result)->variant);
        }
    PC_EACH(result, series)
        pc_place(pool, &table.all, (*result)->variant);
    add_times(&table);
    add_answers(&table, "Share of the rows checked that are misassigned:", misassigned_cell);
    add_answers(&table, "Objectives:", objective_cell);
}
