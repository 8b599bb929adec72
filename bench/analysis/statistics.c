/* Intervals from order statistics: the count of values below the true median is binomial. */
#include "analysis/statistics.h"

#include <stdlib.h>

int64_t pc_interval_rank(int64_t n) {
    double log_probability = -(double)n * M_LN2, tail = 0;
    for (int64_t below = 0;; below++) {
        tail += exp(log_probability);
        if (tail > 0.025)
            return below;
        log_probability += log((double)(n - below) / (double)(below + 1));
    }
}

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

pc_estimate pc_median(pc_pool *pool, pc_numbers values) {
    int64_t n = values.count, rank = pc_interval_rank(n);
    if (n == 0)
        return PC_NO_ESTIMATE;
    double *sorted = pc_take(pool, n, sizeof *sorted);
    memcpy(sorted, values.at, (size_t)n * sizeof *sorted);
    qsort(sorted, (size_t)n, sizeof *sorted, ascending);
    return (pc_estimate){.value = (sorted[(n - 1) / 2] + sorted[n / 2]) / 2,
                         .low = rank ? sorted[rank - 1] : NAN,
                         .high = rank ? sorted[n - rank] : NAN};
}

pc_estimate pc_ratio(pc_pool *pool, pc_numbers above, pc_numbers below) {
    pc_numbers ratios = {0};
    for (int64_t i = 0; i < above.count && i < below.count; i++)
        PC_PUSH(pool, ratios, above.at[i] / below.at[i]);
    pc_estimate paired = pc_median(pool, ratios);
    double ratio = pc_median(pool, above).value / pc_median(pool, below).value;
    return (pc_estimate){.value = ratio,
                         .low = ratio < paired.low ? ratio : paired.low,
                         .high = ratio > paired.high ? ratio : paired.high};
}

pc_estimate pc_scaled(pc_estimate estimate, double factor) {
    return (pc_estimate){estimate.value * factor, estimate.low * factor, estimate.high * factor};
}

double pc_geometric_mean(pc_numbers values) {
    double sum = 0;
    PC_EACH(value, values)
        sum += log(*value);
    return values.count ? exp(sum / (double)values.count) : NAN;
}
