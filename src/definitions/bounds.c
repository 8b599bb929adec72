/* The constants of the bounds that bounds.h proves. */
#include "definitions/bounds.h"

pc_bounds pc_bounds_for(int64_t d) {
    float rounding = (2.5f * (float)d + 64) * 0x1p-24f;
    return (pc_bounds){.rounding = rounding, .residual = 1 + rounding, .drift = PC_UPWARD};
}
