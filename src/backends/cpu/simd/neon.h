/* simd.h's operations for 64-bit Arm. Its baseline multiplies integers no faster than floats. */
#include <arm_neon.h>

#include "backends/cpu/simd/lanes.h"

enum { REGISTERS = 32 };

PC_INLINE vf vf_fused(vf a, vf b, vf c) {
    return vfmaq_f32(c, a, b);
}

PC_INLINE vd vd_fma(vd a, vd b, vd c) {
    return vfmaq_f64(c, a, b);
}

PC_INLINE vf vf_min(vf a, vf b) {
    return vminq_f32(a, b);
}

PC_INLINE vf vf_max(vf a, vf b) {
    return vmaxq_f32(a, b);
}

PC_INLINE vd vd_sqrt(vd a) {
    return vsqrtq_f64(a);
}

PC_INLINE vf vf_sqrt(vf a) {
    return vsqrtq_f32(a);
}
