/* The cpu backend for Greedy. */
#include "backends/cpu/pairs/tiles.h"

typedef struct {
    const pc_tiles *tiles;
    pc_greedy_rule rule;
    int sign;
    int64_t *sums;
} addition;

static void add_tile(void *argument, int thread, const pc_tile *tile) {
    (void)thread;
    const addition *job = argument;
    job->tiles->kernels->add_terms(tile, pc_cell_type(job->tiles->task.pairs), job->rule, job->sign,
                                   job->sums + tile->column);
}

static void add_rows(void *matrix, pc_greedy_rule rule, const int32_t *rows, int64_t count,
                     int sign, int64_t *sums) {
    pc_tiles *tiles = matrix;
    pc_tiles_visit(tiles, rows, count, (pc_span){0, tiles->task.pairs->n}, add_tile,
                   &(addition){tiles, rule, sign, sums});
}

static void find_neighbours(const void *matrix, const void *line, float cut, uint64_t *neighbours) {
    const pc_tiles *tiles = matrix;
    const pc_pairs *pairs = tiles->task.pairs;
    tiles->kernels->neighbours((pc_row){line, pc_cell_type(pairs)}, pairs->n, cut, neighbours);
}

const pc_greedy_backend pc_cpu_greedy = {256, add_rows, find_neighbours};
