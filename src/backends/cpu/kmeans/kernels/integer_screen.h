/* The int8 and int16 screens, for many columns and centres: one centre a lane, so that any rows can
 * be scored together without being moved. A score is the estimated distance less the row's squared
 * norm; definitions/bounds.h bounds its error. */
#pragma once

#include "backends/cpu/kmeans/kernels/exact.h"

#ifdef SIMD_DOT16
#include "backends/cpu/kmeans/kernels/quantise.h"

/* A tile of accumulators that leaves registers for the operands. A slab is the centres that stay in
 * cache while all of a chunk's rows pass them. */
enum { TILE_ROWS = 6, TILE_BLOCKS = REGISTERS / 8, MOST_SLAB = PC_MOST_SCORES / TILE_ROWS };
enum { SLAB_BYTES = 256 << 10, WORD_CENTRES = 64 };

PC_INLINE vi dot(vi sum, vi row, vi centres, int size) {
#ifdef SIMD_DOT8
    if (size == 1)
        return vi_dot8(sum, row, centres);
#endif
    (void)size;
    return vi_dot16(sum, row, centres);
}

typedef struct {
    vf least_upper[TILE_ROWS]; /* of the scores so far */
    const quantised *rows[TILE_ROWS];
    int64_t d;
} integer_tile;

/* Stores a lower bound on each score, in rows of MOST_SLAB. */
PC_INLINE void score_blocks(integer_tile *tile, const centre_block *first, int blocks, int size,
                            float *lowers) {
    const centre_block *block[TILE_BLOCKS];
    vi sums[TILE_BLOCKS][TILE_ROWS];
    UNROLLED
    for (int b = 0; b < blocks; b++) {
        block[b] = (const centre_block *)((const char *)first + b * block_size(tile->d, size));
        UNROLLED
        for (int r = 0; r < TILE_ROWS; r++)
            sums[b][r] = block[b]->start;
    }
    int64_t word = 0, words = words_in(tile->d, size);
    do {
        UNROLLED
        for (int r = 0; r < TILE_ROWS; r++) {
            vi row = vi_splat(tile->rows[r]->words[word]);
            UNROLLED
            for (int b = 0; b < blocks; b++)
                sums[b][r] = dot(sums[b][r], row, block[b]->words[word], size);
        }
    } while (++word < words);

    UNROLLED
    for (int64_t r = 0; r < TILE_ROWS; r++) {
        const quantised *row = tile->rows[r];
        vf step = vf_splat(row->step), residual = vf_splat(row->residual);
        vf norm = vf_splat(row->norm), least = tile->least_upper[r];
        UNROLLED
        for (int64_t b = 0; b < blocks; b++) {
            vf product = __builtin_convertvector(sums[b][r], vf) * block[b]->step;
            vf score = vf_fma(product, step, block[b]->square);
            vf error =
                vf_fma(residual, block[b]->norm, vf_fma(norm, block[b]->residual, block[b]->slack));
            vf_store(lowers + r * MOST_SLAB + b * LANES, score - error);
            least = vf_min(least, score + error);
        }
        tile->least_upper[r] = least;
    }
}

/* Scores the rows in up to TILE_ROWS slots against `count` centres, into `space->scores`. */
PC_INLINE void score_tile(const pc_chunk *chunk, const pc_centres *centres, int64_t first,
                          int64_t count, integer_tile *tile, int size, pc_workspace *space) {
    int64_t d = tile->d = chunk->rows.d, done = 0, blocks = pc_divide_up(count, LANES);
    UNROLLED
    for (int r = 0; r < TILE_ROWS; r++)
        tile->least_upper[r] = vf_splat(INFINITY);
    UNROLLED
    for (int width = TILE_BLOCKS; width > 0; width /= 2)
        for (; done + width <= blocks; done += width)
            score_blocks(tile, block_of(centres, first + done * LANES, d, size), width, size,
                         space->scores + done * LANES);
}

/* Takes the rows of the slots from `slot` on, repeating the last, and asks for those after them. */
PC_INLINE void take_rows(const pc_chunk *chunk, pc_selection selection, int slot, int size,
                         integer_tile *tile) {
    int last = selection.count - 1;
    UNROLLED
    for (int r = 0; r < TILE_ROWS; r++) {
        tile->rows[r] = quantised_row(chunk, selection.rows[pc_min(slot + r, last)], size);
        const char *later = (const char *)quantised_row(
            chunk, selection.rows[pc_min(slot + r + 2 * TILE_ROWS, last)], size);
        __builtin_prefetch(later);
        __builtin_prefetch(later + 64);
    }
}

PC_INLINE float row_slack(const pc_chunk *chunk, const quantised *row) {
    return row->square * chunk->frame->bounds.rounding + PC_UNDERFLOW;
}

/* While a chunk is labelled, `space->upper` holds for each slot the score that a centre's lower
 * bound must not exceed to be a candidate, and `space->lower` the least lower bound among the
 * others. */

PC_INLINE void list_candidates(const float *lowers, int32_t first, int count, int slot,
                               pc_workspace *space) {
    vf threshold = vf_splat(space->upper[slot]), others = vf_splat(space->lower[slot]);
    int pairs = space->pairs;
    for (int c = 0; c < count; c += WORD_CENTRES) {
        uint64_t near = 0;
        UNROLLED
        for (int i = 0; i < WORD_CENTRES; i += LANES) {
            if (c + i >= count)
                break;
            vf lower = vf_load(lowers + c + i);
            near |= (uint64_t)vf_at_most(lower, threshold) << i;
            others = (vf)vf_if_less(threshold, lower, (vi)vf_min(others, lower), (vi)others);
        }
        /* No branch depends on whether there is a first one, which could never be predicted. */
        do {
            int centre = c + (near ? __builtin_ctzll(near) : 0);
            space->pair_slot[pairs] = slot;
            space->pair_centre[pairs] = first + centre;
            space->pair_score[pairs] = lowers[centre];
            pairs += near != 0;
        } while (near &= near - 1);
    }
    space->lower[slot] = vf_least(others);
    space->pairs = pairs;
}

/* Drops the candidates that a later slab has ruled out. When all slabs are `done`, a row's only
 * candidate wins without the definition. */
static void settle_candidates(const pc_chunk *chunk, const pc_centres *centres,
                              pc_selection selection, bool done, pc_workspace *space) {
    int contested = 0;
    for (int i = 0; i < space->pairs; i++) {
        int slot = space->pair_slot[i];
        bool stays = space->pair_score[i] <= space->upper[slot];
        if (!stays && space->pair_score[i] < space->lower[slot])
            space->lower[slot] = space->pair_score[i];
        space->votes[slot] += stays << !done;
    }
    for (int i = 0; i < space->pairs; i++) {
        int slot = space->pair_slot[i], centre = space->pair_centre[i];
        bool stays = space->pair_score[i] <= space->upper[slot], alone = space->votes[slot] == 1;
        space->found[(stays & alone) ? slot : PC_SLOTS - 1] = centre;
        space->pair_slot[contested] = slot;
        space->pair_centre[contested] = centre;
        contested += stays & !alone;
    }
    space->pairs = contested;
    settle_contests(chunk, centres, selection.rows, space);
}

PC_INLINE void write_gaps(const pc_chunk *chunk, pc_selection selection, int size,
                          pc_workspace *space) {
    double to_frame = chunk->frame->scale * chunk->frame->scale;
    float *squares = space->pair_score, rounding = chunk->frame->bounds.rounding;
    for (int slot = 0; slot < selection.count; slot++)
        squares[slot] = quantised_row(chunk, selection.rows[slot], size)->square;
    for (int slot = 0; slot < selection.count; slot += LANES) {
        const double *best = space->best + slot, *runner_up = space->runner_up + slot;
        vf square = vf_load(squares + slot), base = square - (square * rounding + PC_UNDERFLOW);
        vf upper = vf_narrow(vd_load(best) * to_frame, vd_load(best + DOUBLE_LANES) * to_frame);
        vf lower =
            vf_narrow(vd_load(runner_up) * to_frame, vd_load(runner_up + DOUBLE_LANES) * to_frame);
        vf_store(selection.gaps + slot,
                 gap_between(vf_min(upper, vf_load(space->upper + slot) + base),
                             vf_min(lower, vf_load(space->lower + slot) + base)));
    }
}

PC_INLINE void integer_label(const pc_chunk *chunk, const pc_centres *centres,
                             pc_selection selection, pc_workspace *space, int size) {
    int64_t fitting = SLAB_BYTES / block_size(chunk->rows.d, size) * LANES;
    int slab = (int)pc_min(pc_max(fitting / WORD_CENTRES, 1) * WORD_CENTRES, MOST_SLAB);
    for (int slot = 0; slot < pc_round_up(selection.count, LANES); slot++) {
        space->upper[slot] = space->lower[slot] = INFINITY;
        space->votes[slot] = 0;
        open_contest(space, slot);
    }
    for (int32_t first = 0; first < centres->k; first += slab) {
        int count = (int)pc_min(slab, centres->k - first);
        for (int slot = 0; slot < selection.count; slot += TILE_ROWS) {
            integer_tile tile;
            take_rows(chunk, selection, slot, size, &tile);
            score_tile(chunk, centres, first, count, &tile, size, space);
            UNROLLED
            for (int r = 0; r < TILE_ROWS; r++) {
                float threshold =
                    vf_least(tile.least_upper[r]) + 2 * row_slack(chunk, tile.rows[r]);
                float *upper = space->upper + slot + r;
                *upper = threshold < *upper ? threshold : *upper;
            }
            for (int64_t r = 0; r < pc_min(TILE_ROWS, selection.count - slot); r++)
                list_candidates(space->scores + r * MOST_SLAB, first, count, slot + (int)r, space);
            if (space->pairs >= PC_MOST_PAIRS - PC_MOST_SCORES)
                settle_candidates(chunk, centres, selection, false, space);
        }
    }
    settle_candidates(chunk, centres, selection, true, space);
    if (selection.gaps)
        write_gaps(chunk, selection, size, space);
}

PC_INLINE void integer_mark(const pc_chunk *chunk, const pc_centres *trials, pc_workspace *space,
                            int size) {
    pc_selection all = {.count = (int)chunk->rows.rows, .rows = space->every};
    for (int slot = 0; slot < all.count; slot += TILE_ROWS) {
        integer_tile tile;
        take_rows(chunk, all, slot, size, &tile);
        score_tile(chunk, trials, 0, trials->k, &tile, size, space);
        for (int64_t r = 0; r < pc_min(TILE_ROWS, all.count - slot); r++) {
            float base = tile.rows[r]->square - row_slack(chunk, tile.rows[r]);
            unsigned marks = 0;
            for (int c = 0; c < trials->k; c += LANES)
                marks |= vf_at_most(vf_load(space->scores + r * MOST_SLAB + c) + base,
                                    vf_splat(space->upper[slot + r]))
                         << c;
            chunk->marks[slot + r] = (int32_t)marks;
        }
    }
}

/* The screen's entries for integers of one size. */
#define DEFINE_INTEGER_SCREEN(type, size)                                                          \
    static double type##_cost(int64_t k, int64_t d) {                                              \
        return 45 + (double)pc_divide_up(k, LANES) * (0.5 * (double)words_in(d, size) + 4);        \
    }                                                                                              \
    static int64_t type##_row_size(int64_t d) {                                                    \
        return quantised_size(d, size);                                                            \
    }                                                                                              \
    static int64_t type##_centre_size(int64_t d) {                                                 \
        return block_size(d, size) / LANES;                                                        \
    }                                                                                              \
    static void type##_pack_rows(const pc_chunk *chunk, pc_workspace *space) {                     \
        quantise_rows(chunk, space, size);                                                         \
    }                                                                                              \
    static void type##_pack_centre(const pc_frame *frame, const pc_centres *centres, int64_t c,    \
                                   pc_workspace *space) {                                          \
        quantise_centre(frame, centres, c, space, size);                                           \
    }                                                                                              \
    static void type##_label(const pc_chunk *chunk, const pc_centres *centres,                     \
                             pc_selection selection, pc_workspace *space) {                        \
        integer_label(chunk, centres, selection, space, size);                                     \
    }                                                                                              \
    static void type##_mark(const pc_chunk *chunk, const pc_centres *trials,                       \
                            pc_workspace *space) {                                                 \
        integer_mark(chunk, trials, space, size);                                                  \
    }                                                                                              \
    static const pc_screen type##_screen = {#type,                                                 \
                                            type##_cost,                                           \
                                            type##_row_size,                                       \
                                            type##_centre_size,                                    \
                                            integer_spare_floats,                                  \
                                            type##_pack_rows,                                      \
                                            type##_pack_centre,                                    \
                                            type##_label,                                          \
                                            type##_mark}

#ifdef SIMD_DOT8
DEFINE_INTEGER_SCREEN(int8, 1);
#endif
DEFINE_INTEGER_SCREEN(int16, 2);

#endif
