/* No screen at all: the definition for every centre, straight from the rows. With a few centres in
 * many columns, a run is often over before packing the rows would have paid. */
#pragma once

#include "backends/cpu/kmeans/kernels/exact.h"

static double unscreened_cost(int64_t k, int64_t d) {
    return fmax((double)k * (6 + 0.15 * (double)d), 0.45 * (double)d);
}

static int64_t no_size(int64_t d) {
    (void)d;
    return 0;
}

/* Leaves each slot's two least distances, in the frame, in `space->upper` and `space->lower`. */
PC_INLINE void find_two_nearest(const pc_chunk *chunk, pc_type type, const pc_centres *centres,
                                pc_selection selection, pc_workspace *space) {
    pc_table rows = chunk->rows;
    double to_frame = chunk->frame->scale * chunk->frame->scale;
    rows.type = type;
    for (int slot = 0; slot < selection.count; slot++) {
        prefetch_row(&rows, selection.rows[pc_min(slot + 4, selection.count - 1)]);
        int64_t best = pc_bits_of(INFINITY), second = best; /* distances order as their bits do */
        int32_t label = 0;
        for (int32_t c = 0; c < centres->k; c++) {
            int64_t distance = pc_bits_of(exact_distance(pc_table_row(&rows, selection.rows[slot]),
                                                         centres->exact + c * rows.d, rows.d));
            label = distance < best ? c : label;
            second = pc_min(second, pc_max(best, distance));
            best = pc_min(best, distance);
        }
        space->found[slot] = label;
        space->upper[slot] = (float)(pc_from_bits(best) * to_frame);
        space->lower[slot] = (float)(pc_from_bits(second) * to_frame) - PC_UNDERFLOW;
    }
}

static void unscreened_label(const pc_chunk *chunk, const pc_centres *centres,
                             pc_selection selection, pc_workspace *space) {
    if (chunk->rows.type == PC_FLOAT32)
        find_two_nearest(chunk, PC_FLOAT32, centres, selection, space);
    else
        find_two_nearest(chunk, PC_FLOAT64, centres, selection, space);
    for (int slot = 0; selection.bounds.own && slot < selection.count; slot += LANES)
        store_bounds(selection.bounds, slot, vf_load(space->upper + slot),
                     vf_load(space->lower + slot));
}

static void unscreened_bound(const pc_chunk *chunk, const pc_centres *centres,
                             pc_selection selection, pc_workspace *space) {
    unscreened_label(chunk, centres, selection, space);
    for (int slot = 0; slot < selection.count; slot++)
        space->lower[slot] = space->upper[slot] - PC_UNDERFLOW;
}

static void mark_all(const pc_chunk *chunk, const pc_centres *trials, pc_workspace *space) {
    (void)trials, (void)space;
    memset(chunk->marks, -1, (size_t)chunk->rows.rows * sizeof *chunk->marks);
}

static const pc_screen no_screen = {
    .name = "none",
    .cost = unscreened_cost,
    .row_size = no_size,
    .centre_size = no_size,
    .label = unscreened_label,
    .bound = unscreened_bound,
    .mark = mark_all,
};
