/* One chunk's part in k-means++. A trial lowers few rows' weights, and a screen finds those. */
#pragma once

#include "backends/cpu/kmeans/kernels/exact.h"

static double seed_first(const pc_chunk *chunk, const double *centre) {
    exact_distances(&chunk->rows, centre, (pair_list){.count = chunk->rows.rows}, chunk->weights);
    return largest_of(chunk->weights, chunk->rows.rows);
}

static int64_t seed_weigh(const pc_chunk *chunk, double scale) {
    int64_t sum = 0;
    for (int64_t i = 0; i < chunk->rows.rows; i++)
        sum += pc_weight_units(chunk->weights[i], scale);
    return sum;
}

/* Lists the rows that bear a trial's mark, with their distances to it. Returns how many. */
static int measure_marked(const pc_chunk *chunk, const double *trials, int trial,
                          pc_workspace *space) {
    int count = 0, rows = (int)chunk->rows.rows;
    for (int i = 0; i < rows; i += LANES) {
        unsigned marked = vi_differ(vi_load(chunk->marks + i) & 1 << trial, vi_splat(0));
        count = list_lanes(space->list, count, marked & first_lanes(rows - i), i);
    }
    exact_distances(&chunk->rows, trials + trial * chunk->rows.d,
                    (pair_list){.count = count, .rows = space->list}, space->distances);
    return count;
}

static void seed_try(const pc_chunk *chunk, const pc_trial *trial, int64_t *gains,
                     pc_workspace *space) {
    double to_frame = chunk->frame->scale * chunk->frame->scale, scale = trial->weight_scale;
    const double *weights = chunk->weights;
    for (int64_t i = 0; i < chunk->rows.rows; i++)
        space->upper[i] = (float)(weights[i] * to_frame) * PC_UPWARD + PC_UNDERFLOW;
    trial->screen->mark(chunk, &trial->trials, space);
    space->scored += chunk->rows.rows;

    for (int t = 0; t < trial->trials.k; t++) {
        int count = measure_marked(chunk, trial->trials.exact, t, space);
        int64_t gain = 0, doubts = 0;
        for (int i = 0; i < count; i++) {
            double weight = weights[space->list[i]], distance = space->distances[i];
            double lowered = distance < weight ? distance : weight;
            gain += pc_weight_units(weight, scale) - pc_weight_units(lowered, scale);
            doubts += distance > weight;
        }
        gains[t] += gain;
        space->doubts += doubts;
    }
}

static double seed_add(const pc_chunk *chunk, const double *trials, int chosen,
                       pc_workspace *space) {
    int count = measure_marked(chunk, trials, chosen, space);
    for (int i = 0; i < count; i++) {
        double *weight = chunk->weights + space->list[i];
        *weight = space->distances[i] < *weight ? space->distances[i] : *weight;
    }
    return largest_of(chunk->weights, chunk->rows.rows);
}
