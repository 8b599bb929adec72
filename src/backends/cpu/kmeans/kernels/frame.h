/* Takes rows and centres into the frame that screens work in. */
#pragma once

#include "backends/cpu/kmeans/kernels.h"
#include "backends/cpu/simd/simd.h"

/* The score of padding: not infinite, since a score's lowest bits get overwritten. */
#define PC_FAR 0x1p126f

PC_INLINE vf load_some_in_frame(const pc_frame *frame, pc_row row, int64_t j, int64_t count) {
    vd low = vd_load_row(row, j, count) - vd_load(frame->origin + j);
    vd high = vd_load_row(row, j + DOUBLE_LANES, count - DOUBLE_LANES) -
              vd_load(frame->origin + j + DOUBLE_LANES);
    return vf_narrow(low * frame->scale, high * frame->scale);
}

/* A vector of columns from j on, with zeros past the last. */
PC_INLINE vf load_in_frame(const pc_frame *frame, pc_row row, int64_t j) {
    return j + LANES <= frame->d ? load_some_in_frame(frame, row, j, LANES)
                                 : load_some_in_frame(frame, row, j, frame->d % LANES);
}
