/* Greedy's sums and neighbours, at the speed of memory. */
#pragma once

#include "backends/cpu/pairs/kernels.h"
#include "backends/cpu/simd/simd.h"

typedef uint8_t vb __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));
typedef uint16_t vw __attribute__((vector_size(SIMD_BYTES)));

enum { BYTES_AHEAD = 512 };

/* The least byte that is above the cut; 256 if none is. */
PC_INLINE int least_neighbour(float cut) {
    return cut < 0 ? 0 : cut >= UINT8_MAX ? UINT8_MAX + 1 : (int)cut + 1;
}

/* Adds pairs of bytes as 16-bit words, and their high bytes alone; the low bytes' sum is what is
 * left. That widens nothing until the end. */
PC_INLINE void add_byte_columns(const pc_tile *tile, int64_t j, bool count, uint8_t least, int sign,
                                int64_t *sums) {
    vw pairs = {0}, high = {0};
    for (int r = 0; r < tile->rows; r++) {
        const uint8_t *cells = (const uint8_t *)tile->cells[r] + j;
        __builtin_prefetch(cells + BYTES_AHEAD);
        vb bytes = *(const vb *)cells;
        vw words = count ? (vw)((bytes >= least) & 1) : (vw)bytes;
        pairs += words;
        high += words >> 8;
    }
    vw low = pairs - (high << 8);
    uint16_t totals[SIMD_BYTES];
    for (int64_t i = 0; i < SIMD_BYTES / 2; i++) {
        totals[2 * i] = low[i];
        totals[2 * i + 1] = high[i];
    }
    for (int i = 0; i < SIMD_BYTES; i++)
        sums[j + i] += sign > 0 ? totals[i] : -(int64_t)totals[i];
}

PC_INLINE void add_float_columns(const pc_tile *tile, int64_t j, pc_greedy_rule rule, bool count,
                                 int sign, int64_t *sums) {
    enum { VECTORS = 4 };
    vd rounder = vd_splat(pc_rounder(rule.unit)), cut = vd_splat(rule.cut);
    vl totals[VECTORS] = {0};
    for (int r = 0; r < tile->rows; r++) {
        const float *cells = (const float *)tile->cells[r] + j;
        UNROLLED
        for (int64_t v = 0; v < VECTORS; v++) {
            if (v * SIMD_BYTES % 128 == 0)
                __builtin_prefetch(cells + v * DOUBLE_LANES + BYTES_AHEAD / sizeof(float));
            vd cell = vd_load_floats(cells + v * DOUBLE_LANES, DOUBLE_LANES);
            totals[v] += count ? -(cell > cut) : (vl)(cell + rounder) - (vl)rounder;
        }
    }
    UNROLLED
    for (int64_t v = 0; v < VECTORS; v++) {
        int64_t *to = sums + j + v * DOUBLE_LANES;
        vl_store(to, vl_load(to) + (sign > 0 ? totals[v] : -totals[v]));
    }
}

PC_INLINE void add_ranked_terms(const pc_tile *tile, pc_type type, pc_greedy_rule rule, bool count,
                                int sign, int64_t *sums) {
    int least = least_neighbour(rule.cut);
    if (type != PC_UINT8)
        for (int64_t j = 0; j < tile->columns; j += (int64_t)4 * DOUBLE_LANES)
            add_float_columns(tile, j, rule, count, sign, sums);
    else if (!count || least <= UINT8_MAX)
        for (int64_t j = 0; j < tile->columns; j += SIMD_BYTES)
            add_byte_columns(tile, j, count, (uint8_t)least, sign, sums);
}

static void add_terms(const pc_tile *tile, pc_type type, pc_greedy_rule rule, int sign,
                      int64_t *sums) {
    if (rule.count)
        add_ranked_terms(tile, type, rule, true, sign, sums);
    else
        add_ranked_terms(tile, type, rule, false, sign, sums);
}

/* A bit for each of 64 cells that is above the cut. */
PC_INLINE uint64_t neighbours_among(pc_row cells, float cut) {
    uint64_t bits = 0;
    int least = least_neighbour(cut);
    if (cells.type != PC_UINT8) {
        UNROLLED
        for (int i = 0; i < 64; i += LANES)
            bits |= (uint64_t)vf_at_most(vf_load((const float *)cells.values + i), vf_splat(cut))
                    << i;
        return ~bits;
    }
    for (int i = 0; i < 64 && least <= UINT8_MAX; i += SIMD_BYTES)
        bits |=
            bits_of_bytes((vi)(*(const vb *)((const uint8_t *)cells.values + i) >= (uint8_t)least))
            << i;
    return bits;
}

static void find_neighbours(pc_row line, int64_t n, float cut, uint64_t *neighbours) {
    int64_t whole = n / 64, size = (int64_t)pc_type_size(line.type);
    for (int64_t word = 0; word < whole; word++)
        neighbours[word] = neighbours_among(
            (pc_row){(const char *)line.values + word * 64 * size, line.type}, cut);
    if (n % 64)
        neighbours[whole] = 0;
    for (int64_t j = whole * 64; j < n; j++)
        neighbours[whole] |= (uint64_t)(pc_row_value(line, j) > cut) << j % 64;
}
