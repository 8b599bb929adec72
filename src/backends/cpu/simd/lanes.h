/* The operations that NEON and the portable kernels both do lane by lane. */
#include "base/transpose.h"

PC_INLINE vi vf_if_less(vf a, vf b, vi x, vi y) {
    vi less = a < b;
    return (x & less) | (y & ~less);
}

PC_INLINE unsigned bits_of_lanes(vi truth) {
    truth &= (vi){1, 2, 4, 8};
    return (unsigned)(truth[0] | truth[1] | truth[2] | truth[3]);
}

PC_INLINE unsigned vf_at_most(vf a, vf b) {
    return bits_of_lanes(a <= b);
}

PC_INLINE unsigned vi_differ(vi a, vi b) {
    return bits_of_lanes(a != b);
}

PC_INLINE uint64_t bits_of_bytes(vi truth) {
    /* The product moves one bit of each byte into the top byte. */
    uint64_t low = (uint64_t)((vl)truth)[0], high = (uint64_t)((vl)truth)[1];
    uint64_t picked = 0x8040201008040201, adder = 0x0101010101010101;
    return (low & picked) * adder >> 56 | (high & picked) * adder >> 56 << 8;
}

PC_INLINE vi vi_lanes_of(unsigned bits) {
    static const vi places[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                  {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                  {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return places[bits];
}

PC_INLINE vi vi_permute(vi v, vi lanes) {
    return (vi){v[lanes[0]], v[lanes[1]], v[lanes[2]], v[lanes[3]]};
}

PC_INLINE vd vd_load_floats(const float *from, int64_t count) {
    return (vd){count > 0 ? from[0] : 0, count > 1 ? from[1] : 0};
}

PC_INLINE vd vd_load_doubles(const double *from, int64_t count) {
    return (vd){count > 0 ? from[0] : 0, count > 1 ? from[1] : 0};
}

PC_INLINE vb vb_min(vb a, vb b) {
    return b ^ ((a ^ b) & (vb)(a < b));
}

PC_INLINE vb vb_max(vb a, vb b) {
    return a ^ ((a ^ b) & (vb)(a < b));
}

PC_INLINE vb vb_interleave(vb a, vb b, bool high) {
    return high ? PC_INTERLEAVE(a, b, 1, 8) : PC_INTERLEAVE(a, b, 1, 0);
}

PC_INLINE vb vb_load_pieces(const char *from, int64_t step) {
    (void)step;
    return *(const vb *)from;
}

PC_INLINE vw vw_load_bytes(const uint8_t *from) {
    return (vw){from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]};
}

PC_INLINE vl vl_load_words(const uint16_t *from) {
    return (vl){from[0], from[1]};
}

PC_INLINE vf vf_narrow(vd low, vd high) {
    return (vf){(float)low[0], (float)low[1], (float)high[0], (float)high[1]};
}
