/* simd.h's operations for any processor. */
#include "backends/cpu/simd/lanes.h"

enum { REGISTERS = 16 };

PC_INLINE vf vf_fma(vf a, vf b, vf c) {
    return a * b + c;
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

PC_INLINE vf vf_sqrt(vf a) {
    return (vf){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
