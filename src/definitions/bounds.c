/* The constants of the bounds that bounds.h proves. */
#include "definitions/bounds.h"

pc_bounds pc_bounds_for(int64_t d) {
    float rounding = (2.75f * (float)d + 64) * 0x1p-24f;
    return (pc_bounds){
        .integers = rounding + 0x1p-16f,
        .products = {3 * rounding, 2 * rounding},
        .differences = {0x1p-30f, 0x1p-14f + rounding},
        .residual = 1 + rounding + 0x1p-16f,
        .drift = PC_UPWARD,
    };
}
