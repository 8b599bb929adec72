/* simd.h's operations for AVX2 with FMA. Without VNNI, bytes multiply no faster than int16. */
#include <immintrin.h>

enum { REGISTERS = 16 };

PC_INLINE vf vf_fused(vf a, vf b, vf c) {
    return _mm256_fmadd_ps(a, b, c);
}

PC_INLINE vd vd_fma(vd a, vd b, vd c) {
    return _mm256_fmadd_pd(a, b, c);
}

PC_INLINE vf vf_min(vf a, vf b) {
    return _mm256_min_ps(a, b);
}

PC_INLINE vf vf_max(vf a, vf b) {
    return _mm256_max_ps(a, b);
}

PC_INLINE vd vd_sqrt(vd a) {
    return _mm256_sqrt_pd(a);
}

PC_INLINE vf vf_sqrt(vf a) {
    return _mm256_sqrt_ps(a);
}

PC_INLINE vi vf_if_less(vf a, vf b, vi x, vi y) {
    return (vi)_mm256_blendv_ps((vf)y, (vf)x, _mm256_cmp_ps(a, b, _CMP_LT_OQ));
}

PC_INLINE unsigned vf_at_most(vf a, vf b) {
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

PC_INLINE unsigned vi_differ(vi a, vi b) {
    return (unsigned)_mm256_movemask_ps((vf)(a == b)) ^ 0xFF;
}

PC_INLINE uint64_t bits_of_bytes(vi truth) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)truth);
}

PC_INLINE vi vi_lanes_of(unsigned bits) {
    /* The places of the set bits in four, a byte each. */
    static const uint32_t places[16] = {0,      0,        1,        0x0100,    2,      0x0200,
                                        0x0201, 0x020100, 3,        0x0300,    0x0301, 0x030100,
                                        0x0302, 0x030200, 0x030201, 0x03020100};
    uint64_t high = places[bits >> 4] + 0x04040404u;
    uint64_t lanes = places[bits & 15] | high << 8 * __builtin_popcount(bits & 15);
    return (vi)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)lanes));
}

PC_INLINE vi vi_permute(vi v, vi lanes) {
    return (vi)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)lanes);
}

PC_INLINE vd vd_load_floats(const float *from, int64_t count) {
    if (__builtin_constant_p(count) && count >= DOUBLE_LANES)
        return _mm256_cvtps_pd(_mm_loadu_ps(from));
    __m128i mask = _mm_cmpgt_epi32(_mm_set1_epi32((int)count), _mm_setr_epi32(0, 1, 2, 3));
    return _mm256_cvtps_pd(_mm_maskload_ps(from, mask));
}

PC_INLINE vd vd_load_doubles(const double *from, int64_t count) {
    if (__builtin_constant_p(count) && count >= DOUBLE_LANES)
        return vd_load(from);
    return _mm256_maskload_pd(from, (__m256i)(vl_splat(count) > (vl){0, 1, 2, 3}));
}

PC_INLINE vb vb_min(vb a, vb b) {
    return (vb)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

PC_INLINE vb vb_max(vb a, vb b) {
    return (vb)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

PC_INLINE vb vb_interleave(vb a, vb b, bool high) {
    return (vb)(high ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b)
                     : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

PC_INLINE vb vb_load_pieces(const char *from, int64_t step) {
    return (vb)_mm256_set_m128i(_mm_loadu_si128((const void *)(from + step)),
                                _mm_loadu_si128((const void *)from));
}

PC_INLINE vw vw_load_bytes(const uint8_t *from) {
    return (vw)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from));
}

PC_INLINE vl vl_load_words(const uint16_t *from) {
    return (vl)_mm256_cvtepu16_epi64(_mm_loadl_epi64((const void *)from));
}

PC_INLINE vf vf_narrow(vd low, vd high) {
    return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}

#define SIMD_DOT16
PC_INLINE vi vi_dot16(vi sum, vi a, vi b) {
    sum += (vi)_mm256_madd_epi16((__m256i)a, (__m256i)b);
    __asm__("" : "+x"(sum)); /* keeps the accumulator in one register */
    return sum;
}
