/* simd.h's operations for any processor. */
#include "backends/cpu/simd/lanes.h"

enum { REGISTERS = 16 };

#define SIMD_SLOW_FMA

PC_INLINE vf vf_fused(vf a, vf b, vf c) {
    return (vf){fmaf(a[0], b[0], c[0]), fmaf(a[1], b[1], c[1]), fmaf(a[2], b[2], c[2]),
                fmaf(a[3], b[3], c[3])};
}

PC_INLINE vd vd_fma(vd a, vd b, vd c) {
    return (vd){fma(a[0], b[0], c[0]), fma(a[1], b[1], c[1])};
}

PC_INLINE vf vf_min(vf a, vf b) {
    return (vf)vf_if_less(a, b, (vi)a, (vi)b);
}

PC_INLINE vf vf_max(vf a, vf b) {
    return (vf)vf_if_less(b, a, (vi)a, (vi)b);
}

PC_INLINE vd vd_sqrt(vd a) {
    return (vd){sqrt(a[0]), sqrt(a[1])};
}

PC_INLINE vf vf_sqrt(vf a) {
    return (vf){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
