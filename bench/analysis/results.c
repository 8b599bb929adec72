/* Makes times, speedups and ratios of the samples. */
#include "analysis/results.h"

#include <stdlib.h>

pc_groups pc_group(pc_pool *pool, pc_results results, pc_key *key) {
    pc_groups groups = {0};
    json_t *places = json_object(); /* as a hash table */
    PC_EACH(result, results) {
        const char *name = key(pool, *result);
        if (!name)
            continue;
        const json_t *known = json_object_get(places, name);
        int64_t place = known ? json_integer_value(known) : groups.count;
        if (!known) {
            json_object_set_new_nocheck(places, name, json_integer(place));
            pc_list_add(pool, &groups.any, sizeof(pc_results));
        }
        PC_PUSH(pool, groups.at[place], *result);
    }
    json_decref(places);
    return groups;
}

const char *pc_question_key(pc_pool *pool, const pc_result *result) {
    return pc_format(pool, "%s\n%s", result->record, result->point.question);
}

const char *pc_record_key(pc_pool *pool, const pc_result *result) {
    return pc_format(pool, "%s", result->record);
}

const char *pc_series_key(pc_pool *pool, const pc_result *result) {
    const pc_point *point = &result->point;
    return pc_format(pool, "%s\n%s\n%s", result->record, point->series, point->algorithm);
}

pc_results pc_valid_results(pc_pool *pool, pc_results results) {
    pc_results valid = {0};
    PC_EACH(result, results)
        if ((*result)->verdict == PC_VALID)
            PC_PUSH(pool, valid, *result);
    return valid;
}

int pc_by_size(const void *first, const void *second) {
    const pc_result *a = *(pc_result *const *)first, *b = *(pc_result *const *)second;
    int64_t difference =
        a->n != b->n ? a->n - b->n : pc_cores_of(a->point.layout) - pc_cores_of(b->point.layout);
    return (difference > 0) - (difference < 0);
}

pc_results pc_widest_results(pc_pool *pool, pc_results results) {
    pc_layout widest = {0};
    pc_results chosen = {0};
    PC_EACH(result, results)
        if (pc_cores_of((*result)->point.layout) > pc_cores_of(widest))
            widest = (*result)->point.layout;
    PC_EACH(result, results)
        if (pc_same_layout((*result)->point.layout, widest))
            PC_PUSH(pool, chosen, *result);
    if (chosen.count)
        qsort(chosen.at, (size_t)chosen.count, sizeof(void *), pc_by_size);
    return chosen;
}

static void time_result(pc_pool *pool, pc_view view, pc_result *result) {
    pc_numbers times = {0};
    double best = INFINITY;
    PC_EACH(reading, result->readings) {
        double iterations =
            isnan(reading->all_iterations) ? reading->iterations : reading->all_iterations;
        double divisor = view.per_iteration ? iterations : 1;
        if (!(reading->seconds > 0 && divisor > 0)) {
            result->verdict = PC_MISSING;
            result->reason = divisor > 0 ? pc_format(pool, "no time for the phase %s", view.phase)
                                         : "no iterations to divide by";
            return;
        }
        PC_PUSH(pool, times, reading->seconds / divisor);
        best = fmin(best, fmin(reading->best, reading->seconds) / divisor);
    }
    result->times = times;
    result->seconds = pc_median(pool, times);
    result->best = best;
}

/* The same run on different layouts. */
static const char *family_key(pc_pool *pool, const pc_result *result) {
    return pc_format(pool, "%s\n%s\n%s", pc_series_key(pool, result), result->point.program,
                     result->point.arguments);
}

static bool is_smaller(pc_layout a, pc_layout b) {
    if (pc_cores_of(a) != pc_cores_of(b))
        return pc_cores_of(a) < pc_cores_of(b);
    return a.ranks != b.ranks ? a.ranks < b.ranks : a.nodes < b.nodes;
}

static void add_speedups(pc_pool *pool, pc_view view, pc_results family) {
    const pc_result *base = NULL;
    PC_EACH(member, family) {
        pc_layout layout = (*member)->point.layout;
        if ((!view.base_ranks || layout.ranks == view.base_ranks) &&
            (!base || is_smaller(layout, base->point.layout)))
            base = *member;
    }
    for (int64_t i = 0; base && i < family.count; i++) {
        pc_result *result = family.at[i];
        result->base = base;
        result->speedup = pc_ratio(pool, base->times, result->times);
        result->efficiency =
            pc_scaled(result->speedup, (double)pc_cores_of(base->point.layout) /
                                           (double)pc_cores_of(result->point.layout));
    }
}

/* Different backends on the same question and layout. */
static const char *rivals_key(pc_pool *pool, const pc_result *result) {
    return pc_format(pool, "%s\n%s\n%s", result->point.series, result->point.question,
                     pc_describe_layout(pool, result->point.layout));
}

static void set_against(pc_pool *pool, const char *name, pc_results rivals) {
    const pc_result *other = NULL;
    PC_EACH(rival, rivals)
        if (pc_same((*rival)->variant, name) || (!other && pc_same((*rival)->backend, name)))
            other = *rival;
    for (int64_t i = 0; other && i < rivals.count; i++)
        rivals.at[i]->against = pc_ratio(pool, other->times, rivals.at[i]->times);
}

pc_results pc_summarise(pc_pool *pool, const pc_record *record, const char *name, pc_view view) {
    pc_results results = {0};
    PC_EACH(point, record->points) {
        pc_result *result = pc_take(pool, 1, sizeof *result);
        *result = (pc_result){.point = *point, .record = name, .best = NAN};
        result->seconds = result->speedup = result->efficiency = result->against = PC_NO_ESTIMATE;
        PC_PUSH(pool, results, result);
    }
    pc_gather_readings(pool, record, view, results);
    pc_name_results(pool, results);
    pc_judge_results(pool, results);
    PC_EACH(result, results)
        if ((*result)->verdict == PC_VALID)
            time_result(pool, view, *result);

    pc_results valid = pc_valid_results(pool, results);
    pc_groups families = pc_group(pool, valid, family_key);
    PC_EACH(family, families)
        add_speedups(pool, view, *family);
    pc_groups contests = view.against ? pc_group(pool, valid, rivals_key) : (pc_groups){0};
    PC_EACH(rivals, contests)
        set_against(pool, view.against, *rivals);
    return results;
}
