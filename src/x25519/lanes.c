/* Four ladders at once, one in each 64-bit lane of AVX2, in the radix 2^25.5 of field.h and with
 * its bounds. All four take the same scalar. */
#include "x25519/backend.h"

typedef uint32_t limb;
#define LIMBS 10
#include "x25519/radix.h"

typedef uint64_t lanes __attribute__((vector_size(8 * NCV_BATCH_LANES)));
#define limb lanes
#define ELEMENT_LIMBS LIMBS
#include "x25519/types.h"
#undef limb

#include "x25519/linear.h"

/* Their contracts stand in src/generated/. */
NCV_KERNEL void ncv_x25519_mul_lanes(void *r, const void *f, const void *g);
NCV_KERNEL void ncv_x25519_sqr_lanes(void *r, const void *f);
NCV_KERNEL void ncv_x25519_a24_lanes(void *r, const void *a, const void *e);

#define fe_mul ncv_x25519_mul_lanes
#define fe_sqr ncv_x25519_sqr_lanes
#define fe_add_a24 ncv_x25519_a24_lanes
#include "x25519/formulas.h"

/* The value of a carried element's lane, with each limb's excess passed on. */
static void lane_to_words(uint64_t w[4], const fe *a, size_t lane)
{
    __extension__ unsigned __int128 sum = 0;
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++) {
        const unsigned word = limb_offset(i) / 64;
        sum += (__typeof__(sum))a->loose.v[i][lane] << limb_offset(i) % 64;
        w[word] = (uint64_t)sum;
        if (limb_offset(i + 1) / 64 > word)
            sum >>= 64;
    }
}

void ncv_x25519_ladder_lanes(uint64_t (*fractions)[2][4], uint64_t (*u)[4], const uint64_t k[4])
{
    ladder_state s = {.p.x.loose.v = {{1, 1, 1, 1}}, .q.z.loose.v = {{1, 1, 1, 1}}};
    ladder_moves(s.moves, k);
    for (size_t lane = 0; lane < NCV_BATCH_LANES; lane++)
        for (unsigned i = 0; i < LIMBS; i++)
            s.x1.loose.v[i][lane] = limb_of(u[lane], i);
    s.q.x = s.x1;
    ladder_steps(&s, LADDER_STEPS);
    for (size_t lane = 0; lane < NCV_BATCH_LANES; lane++) {
        lane_to_words(fractions[lane][0], &s.p.x, lane);
        lane_to_words(fractions[lane][1], &s.p.z, lane);
    }
}
