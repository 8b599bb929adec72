/* Column sums of a few rows, on their way from registers to 64 bits. */
#pragma once

#include "backends/cpu/pairs/kernels.h"
#include "backends/cpu/simd/simd.h"

PC_INLINE void add_signed(int64_t *sums, vl terms, int sign) {
    vl_store(sums, sign > 0 ? vl_load(sums) + terms : vl_load(sums) - terms);
}

enum { WORD_LANES = SIMD_BYTES / 2, WORD_VECTORS = PC_PANEL / WORD_LANES };

/* For a panel's columns, of up to 256 rows of bytes. */
typedef struct {
    vw words[WORD_VECTORS];
} byte_totals;

PC_INLINE void add_byte_totals(int64_t *sums, byte_totals totals, int sign) {
    uint16_t words[PC_PANEL];
    memcpy(words, totals.words, sizeof words);
    UNROLLED
    for (int64_t i = 0; i < PC_PANEL; i += DOUBLE_LANES)
        add_signed(sums + i, vl_load_words(words + i), sign);
}
