/* The float32 screen, for few columns or centres: one row a lane, so that nothing is ever summed or
 * compared across a vector.
 *
 * Rows are packed in tiles, column by column. Centres are packed in groups: their squared norms,
 * and then -2 z column by column. A score is the estimated distance less the row's squared norm. */
#pragma once

#include "backends/cpu/kmeans/kernels/exact.h"

enum { GROUP = 4, TILE_VECTORS = REGISTERS / 8, TILE = TILE_VECTORS * LANES };

static double float_cost(int64_t k, int64_t d) {
    double arithmetic = (double)(pc_round_up(k, GROUP) * (d + 3)) / (2 * LANES);
    return 1 + fmax(arithmetic, 0.45 * (double)d); /* or the time to read the row */
}

static int64_t float_row_size(int64_t d) {
    return d * (int64_t)sizeof(float);
}

static int64_t float_centre_size(int64_t d) {
    return float_row_size(d + 1);
}

/* Selected rows are gathered into whole columns. An odd number of cache lines keeps those out of
 * each other's way. */
static int64_t gathered_column(int64_t rows) {
    return pc_round_up(rows, PC_CHUNK_STEP) + PC_CHUNK_STEP + 16;
}

static int64_t float_spare_floats(int64_t d, int64_t chunk_rows) {
    return d * gathered_column(chunk_rows);
}

PC_INLINE float to_frame(const pc_frame *frame, double value, int64_t column) {
    return (float)((value - frame->origin[column]) * frame->scale);
}

PC_INLINE void pack_tile(pc_table rows, pc_type type, pc_frame frame, float *restrict tile) {
    rows.type = type;
    for (int64_t j = 0; j < rows.d; j++) {
        double column[TILE];
        for (int64_t i = 0; i < rows.rows; i++)
            column[i] = pc_row_value(pc_table_row(&rows, i), j);
        for (int64_t i = rows.rows; i < TILE; i++)
            column[i] = frame.origin[j];
        for (int64_t i = 0; i < TILE; i++)
            tile[j * TILE + i] = to_frame(&frame, column[i], j);
    }
}

static void float_pack_rows(const pc_chunk *chunk, pc_workspace *space) {
    (void)space;
    for (int64_t first = 0; first < chunk->rows.rows; first += TILE) {
        pc_table rows = pc_table_slice(&chunk->rows, first, pc_min(TILE, chunk->rows.rows - first));
        float *tile = (float *)chunk->packed + first * rows.d;
        if (rows.type == PC_FLOAT32)
            pack_tile(rows, PC_FLOAT32, *chunk->frame, tile);
        else
            pack_tile(rows, PC_FLOAT64, *chunk->frame, tile);
    }
}

PC_INLINE float *group_of(const pc_centres *centres, int64_t c, int64_t d) {
    return (float *)centres->packed + c / GROUP * GROUP * (d + 1);
}

static void float_pack_centre(const pc_frame *frame, const pc_centres *centres, int64_t c,
                              pc_workspace *space) {
    (void)space;
    int64_t d = frame->d;
    float *packed = group_of(centres, c, d) + c % GROUP;
    double square = c < centres->k ? 0 : 0x1p126; /* not infinite, which has no bits to give */
    for (int64_t j = 0; j < d; j++) {
        float z = c < centres->k ? to_frame(frame, centres->exact[c * d + j], j) : 0;
        packed[(j + 1) * GROUP] = -2 * z;
        square += (double)z * z;
    }
    packed[0] = (float)square;
}

/* Some vectors of rows, side by side. */
typedef struct {
    const float *values;
    int64_t column_step, d;
    int vectors;
} row_tile;

PC_INLINE void square_tile(row_tile tile, vf *squares) {
    UNROLLED
    for (int v = 0; v < tile.vectors; v++)
        squares[v] = vf_splat(0);
    for (int64_t j = 0; j < tile.d; j++) {
        UNROLLED
        for (int64_t v = 0; v < tile.vectors; v++) {
            vf y = vf_load(tile.values + j * tile.column_step + v * LANES);
            squares[v] = vf_fma(y, y, squares[v]);
        }
    }
}

PC_INLINE void score_column(row_tile tile, const float *group, int64_t j, bool first,
                            vf scores[GROUP][TILE_VECTORS]) {
    vf y[TILE_VECTORS];
    UNROLLED
    for (int64_t v = 0; v < tile.vectors; v++)
        y[v] = vf_load(tile.values + j * tile.column_step + v * LANES);
    UNROLLED
    for (int c = 0; c < GROUP; c++) {
        vf z = vf_splat(group[(j + 1) * GROUP + c]);
        UNROLLED
        for (int v = 0; v < tile.vectors; v++)
            scores[c][v] = vf_fma(y[v], z, first ? vf_splat(group[c]) : scores[c][v]);
    }
}

PC_INLINE void score_group(row_tile tile, const float *group, vf scores[GROUP][TILE_VECTORS]) {
    score_column(tile, group, 0, true, scores);
    for (int64_t j = 1; j < tile.d; j++)
        score_column(tile, group, j, false, scores);
}

/* The float32 bound of definitions/bounds.h, solved for the true distance. */
typedef struct {
    float row_share, above, below;
} float_bound;

PC_INLINE float_bound float_bound_of(const pc_frame *frame) {
    float rounding = frame->bounds.rounding;
    return (float_bound){3 * rounding, 1 / (1 - 2 * rounding), 1 / (1 + 2 * rounding)};
}

PC_INLINE vf slack_of(float_bound bound, vf square) {
    return vf_fma(square, vf_splat(bound.row_share), vf_splat(PC_UNDERFLOW));
}

PC_INLINE vf at_most(float_bound bound, vf score, vf square) {
    return (score + (square + slack_of(bound, square))) * bound.above;
}

PC_INLINE vf at_least(float_bound bound, vf score, vf square) {
    return (score + (square - slack_of(bound, square))) * bound.below;
}

typedef struct {
    const pc_chunk *chunk;
    const pc_centres *centres;
    pc_selection selection;
    float_bound bound;
    pc_workspace *space;
} float_labelling;

/* Scores one vector of rows again, and enters every centre that may be within `upper` of one of the
 * `lanes` in that row's contest. */
static __attribute__((noinline)) void enter_near_centres(const float_labelling *job, row_tile tile,
                                                         int first_slot, unsigned lanes, vf upper) {
    pc_workspace *space = job->space;
    vf square, scores[GROUP][TILE_VECTORS];
    tile.vectors = 1;
    square_tile(tile, &square);
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        int slot = first_slot + __builtin_ctz(rest);
        open_contest(space, slot);
        if (job->selection.gaps)
            job->selection.gaps[slot] = 0;
    }
    for (int32_t first = 0; first < job->centres->k; first += GROUP) {
        score_group(tile, group_of(job->centres, first, tile.d), scores);
        UNROLLED
        for (int c = 0; c < GROUP; c++) {
            unsigned near = vf_at_most(at_least(job->bound, scores[c][0], square), upper) & lanes;
            for (; near; near &= near - 1) {
                space->pair_slot[space->pairs] = first_slot + __builtin_ctz(near);
                space->pair_centre[space->pairs++] = first + c;
            }
        }
        if (space->pairs > PC_MOST_PAIRS - GROUP * LANES)
            settle_contests(job->chunk, job->centres, job->selection.rows, space);
    }
}

/* A score's lowest two bits give way to its centre's place in the group. */
typedef struct {
    vf best, second;
    vi group; /* the first centre in the best's */
} ranking;

PC_INLINE void rank_group(row_tile tile, const float *group, vi first, ranking *ranks) {
    vf scores[GROUP][TILE_VECTORS];
    score_group(tile, group, scores);
    UNROLLED
    for (int v = 0; v < TILE_VECTORS; v++) {
        vf best = ranks[v].best, second = ranks[v].second;
        UNROLLED
        for (int c = 0; c < GROUP; c += 2) {
            vf a = (vf)(((vi)scores[c][v] & -GROUP) | c),
               b = (vf)(((vi)scores[c + 1][v] & -GROUP) | (c + 1));
            vf low = vf_min(a, b);
            second = vf_min(second, vf_min(vf_max(a, b), vf_max(best, low)));
            best = vf_min(best, low);
        }
        ranks[v] = (ranking){best, second, vf_if_less(best, ranks[v].best, first, ranks[v].group)};
    }
}

PC_INLINE void label_tile(const float_labelling *job, row_tile tile, int first_slot) {
    ranking ranks[TILE_VECTORS];
    UNROLLED
    for (int v = 0; v < TILE_VECTORS; v++)
        ranks[v] = (ranking){vf_splat(INFINITY), vf_splat(INFINITY), vi_splat(0)};
    const float *group = job->centres->packed;
    vi first = vi_splat(0);
    for (int64_t left = job->centres->k; left > 0;
         left -= GROUP, first += GROUP, group += GROUP * (tile.d + 1))
        rank_group(tile, group, first, ranks);

    vf squares[TILE_VECTORS], uppers[TILE_VECTORS];
    uint64_t doubtful = 0;
    square_tile(tile, squares);
    UNROLLED
    for (int v = 0; v < TILE_VECTORS; v++) {
        int slot = first_slot + v * LANES;
        vf lower = at_least(job->bound, ranks[v].second, squares[v]);
        uppers[v] = at_most(job->bound, ranks[v].best, squares[v]);
        doubtful |= (uint64_t)vf_at_most(lower, uppers[v]) << v * LANES;
        vi_store(job->space->found + slot, ranks[v].group + ((vi)ranks[v].best & (GROUP - 1)));
        if (job->selection.gaps)
            vf_store(job->selection.gaps + slot, gap_between(uppers[v], lower));
    }
    for (int v = 0; doubtful; v++, doubtful >>= LANES, tile.values += LANES) {
        int slot = first_slot + v * LANES;
        unsigned lanes = doubtful & first_lanes(job->selection.count - slot);
        if (lanes)
            enter_near_centres(job, tile, slot, lanes, uppers[v]);
    }
}

static void gather_selected(const pc_chunk *chunk, pc_workspace *space) {
    int64_t d = chunk->rows.d, step = gathered_column(chunk->rows.rows), count = 0;
    float *gathered = space->spare;
    for (int64_t i = 0; i < chunk->rows.rows; i += LANES) {
        const float *from = (const float *)chunk->packed + i / TILE * TILE * d + i % TILE;
        unsigned lanes = space->lanes[i / LANES];
        vi order = vi_lanes_of(lanes);
        for (int64_t j = 0; j < d; j++)
            vf_store(gathered + j * step + count,
                     (vf)vi_permute((vi)vf_load(from + j * TILE), order));
        count += __builtin_popcount(lanes);
    }
    for (int64_t j = 0; j < d; j++)
        for (int64_t v = 0; v < TILE_VECTORS; v++)
            vf_store(gathered + j * step + count + v * LANES, vf_splat(0));
}

static void float_label(const pc_chunk *chunk, const pc_centres *centres, pc_selection selection,
                        pc_workspace *space) {
    float_labelling job = {chunk, centres, selection, float_bound_of(chunk->frame), space};
    row_tile tile = {chunk->packed, TILE, chunk->rows.d, TILE_VECTORS};
    int64_t tile_step = TILE * tile.d;
    if (!selection.all) {
        gather_selected(chunk, space);
        tile.values = space->spare;
        tile.column_step = gathered_column(chunk->rows.rows);
        tile_step = TILE;
    }
    for (int slot = 0; slot < selection.count; slot += TILE, tile.values += tile_step)
        label_tile(&job, tile, slot);
    settle_contests(chunk, centres, selection.rows, space);
}

static void float_mark(const pc_chunk *chunk, const pc_centres *trials, pc_workspace *space) {
    float_bound bound = float_bound_of(chunk->frame);
    row_tile tile = {chunk->packed, TILE, chunk->rows.d, TILE_VECTORS};
    for (int64_t row = 0; row < chunk->rows.rows; row += TILE, tile.values += TILE * tile.d) {
        vf squares[TILE_VECTORS], scores[GROUP][TILE_VECTORS];
        vi marks[TILE_VECTORS] = {0};
        square_tile(tile, squares);
        for (int first = 0; first < trials->k; first += GROUP) {
            score_group(tile, group_of(trials, first, tile.d), scores);
            UNROLLED
            for (int i = 0; i < GROUP * TILE_VECTORS; i++) {
                int64_t c = i / TILE_VECTORS, v = i % TILE_VECTORS;
                marks[v] = vf_if_less(at_least(bound, scores[c][v], squares[v]),
                                      vf_load(space->upper + row + v * LANES),
                                      marks[v] | 1 << (first + c), marks[v]);
            }
        }
        memcpy(chunk->marks + row, marks, sizeof marks);
    }
}

#define FLOAT_SCREEN                                                                               \
    {                                                                                              \
        .name = "float32", .cost = float_cost, .row_size = float_row_size,                         \
        .centre_size = float_centre_size, .spare_floats = float_spare_floats,                      \
        .pack_rows = float_pack_rows, .pack_centre = float_pack_centre, .label = float_label,      \
        .mark = float_mark,                                                                        \
    }
