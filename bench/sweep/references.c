/* Gets the reference backend's checksums, to hold the timed runs against. */
#include "base/integers.h"
#include "sweep/sweep.h"

/* A distance costs the reference backend about as much as 16 columns before its first. */
static double kmeans_work(const pc_result *result) {
    const pc_reading *run = result->readings.at;
    return run->n * run->k * (run->d + 16) * (fmax(run->iterations, run->all_iterations) + 1);
}

/* Each pass costs so much a cell. A cell that is computed is a chain of dependent operations. */
static double pairwise_work(const pc_result *result, double passes, double reading) {
    const pc_reading *run = result->readings.at;
    double computing = pc_same(run->metric, "precomputed") ? 0 : 4 * run->d;
    /* The untimed run is not given the axis --tiles, and otherwise chooses as the timed one did. */
    bool recomputed = pc_same(run->tiles, "recomputed") && !pc_option_of(result, "--tiles");
    return run->n * run->n * (passes * reading + (recomputed ? passes : 1) * computing);
}

/* BUILD takes a pass for each medoid, and so does each swap. */
static double pam_work(const pc_result *result) {
    return pairwise_work(result, (double)result->k * (result->iterations + 1), 20);
}

static double greedy_work(const pc_result *result) {
    return pairwise_work(result, 3, 1);
}

static const struct {
    const char *algorithm;
    double (*work)(const pc_result *result); /* roughly, in arithmetic operations */
} costs[] = {
    {"kmeans", kmeans_work},
    {"pam", pam_work},
    {"greedy", greedy_work},
};

static bool is_affordable(const pc_result *result, int64_t limit) {
    for (int64_t i = 0; i < PC_LENGTH(costs); i++)
        if (pc_same(costs[i].algorithm, result->point.algorithm))
            return costs[i].work(result) <= (double)limit;
    return false;
}

/* The point under which to run the question, or -1. */
static int64_t choose_point(pc_results askers, int64_t limit) {
    int64_t point = -1;
    PC_EACH(asker, askers) {
        const pc_result *result = *asker;
        if (result->reference || pc_same(result->verified, "reference"))
            return -1;
        if (point < 0 && pc_is_own(result) && *result->verified && is_affordable(result, limit))
            point = result->readings.at[0].sample->point;
    }
    return point;
}

pc_status pc_run_references(pc_sweep *sweep) {
    pc_pool *pool = sweep->record->pool;
    pc_groups questions = pc_group(pool, pc_results_so_far(pool, sweep), pc_question_key);
    pc_point_numbers points = {0};
    PC_EACH(askers, questions) {
        int64_t point = choose_point(*askers, sweep->method.verify_limit);
        if (point >= 0)
            PC_PUSH(pool, points, point);
    }
    if (points.count)
        pc_say("verifying %s on the reference backend", pc_counted(pool, points.count, "problem"));
    return pc_launch_points(sweep, points, PC_REFERENCE_ROUND);
}
