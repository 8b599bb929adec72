/* simd.h's operations for AVX-512 (F, BW, DQ and VL), with or without VNNI. */
#include <immintrin.h>

enum { REGISTERS = 32 };

PC_INLINE vf vf_fused(vf a, vf b, vf c) {
    return _mm512_fmadd_ps(a, b, c);
}

PC_INLINE vd vd_fma(vd a, vd b, vd c) {
    return _mm512_fmadd_pd(a, b, c);
}

PC_INLINE vf vf_min(vf a, vf b) {
    return _mm512_min_ps(a, b);
}

PC_INLINE vf vf_max(vf a, vf b) {
    return _mm512_max_ps(a, b);
}

PC_INLINE vd vd_sqrt(vd a) {
    return _mm512_sqrt_pd(a);
}

PC_INLINE vf vf_sqrt(vf a) {
    return _mm512_sqrt_ps(a);
}

PC_INLINE vi vf_if_less(vf a, vf b, vi x, vi y) {
    return (vi)_mm512_mask_mov_epi32((__m512i)y, _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), (__m512i)x);
}

PC_INLINE unsigned vf_at_most(vf a, vf b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

PC_INLINE unsigned vi_differ(vi a, vi b) {
    return _mm512_cmpneq_epi32_mask((__m512i)a, (__m512i)b);
}

PC_INLINE uint64_t bits_of_bytes(vi truth) {
    return _mm512_movepi8_mask((__m512i)truth);
}

PC_INLINE vi vi_lanes_of(unsigned bits) {
    __m512i lanes = (__m512i)vi_count_from(0);
    return (vi)_mm512_mask_compress_epi32(lanes, (__mmask16)bits, lanes);
}

PC_INLINE vi vi_permute(vi v, vi lanes) {
    return (vi)_mm512_permutexvar_epi32((__m512i)lanes, (__m512i)v);
}

PC_INLINE vd vd_load_floats(const float *from, int64_t count) {
    return _mm512_cvtps_pd(_mm256_maskz_loadu_ps((__mmask8)first_lanes(count), from));
}

PC_INLINE vd vd_load_doubles(const double *from, int64_t count) {
    return _mm512_maskz_loadu_pd((__mmask8)first_lanes(count), from);
}

PC_INLINE vb vb_min(vb a, vb b) {
    return (vb)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

PC_INLINE vb vb_max(vb a, vb b) {
    return (vb)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

PC_INLINE vb vb_interleave(vb a, vb b, bool high) {
    return (vb)(high ? _mm512_unpackhi_epi8((__m512i)a, (__m512i)b)
                     : _mm512_unpacklo_epi8((__m512i)a, (__m512i)b));
}

PC_INLINE vb vb_load_pieces(const char *from, int64_t step) {
    __m512i pieces = _mm512_castsi128_si512(_mm_loadu_si128((const void *)from));
    pieces =
        _mm512_mask_broadcast_i32x4(pieces, 0x00F0, _mm_loadu_si128((const void *)(from + step)));
    pieces = _mm512_mask_broadcast_i32x4(pieces, 0x0F00,
                                         _mm_loadu_si128((const void *)(from + 2 * step)));
    return (vb)_mm512_mask_broadcast_i32x4(pieces, 0xF000,
                                           _mm_loadu_si128((const void *)(from + 3 * step)));
}

PC_INLINE vw vw_load_bytes(const uint8_t *from) {
    return (vw)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)from));
}

PC_INLINE vl vl_load_words(const uint16_t *from) {
    return (vl)_mm512_cvtepu16_epi64(_mm_loadu_si128((const void *)from));
}

PC_INLINE vf vf_narrow(vd low, vd high) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high),
                              1);
}

#define SIMD_DOT16
#ifdef __AVX512VNNI__
#define SIMD_DOT8

/* In assembly, because gcc 12 copies the intrinsics' accumulators through memory. */
PC_INLINE vi vi_dot8(vi sum, vi a, vi b) {
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
}

PC_INLINE vi vi_dot16(vi sum, vi a, vi b) {
    __asm__("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
}
#else
PC_INLINE vi vi_dot16(vi sum, vi a, vi b) {
    sum += (vi)_mm512_madd_epi16((__m512i)a, (__m512i)b);
    __asm__("" : "+v"(sum)); /* keeps the accumulator in one register */
    return sum;
}
#endif
