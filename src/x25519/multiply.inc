/* A variable-base multiplication from words to words, around any implementation of the steps. */
#include "x25519/ladder.h"

/* Its frame is gone before the inversion starts, which keeps the stack shallow. */
static NCV_NOINLINE void ladder(xz *result, const uint64_t k[4], const uint64_t u[4],
                                ncv_x25519_steps *steps)
{
    ladder_state s = {.p.x.loose.v = {1}, .q.z.loose.v = {1}};
    for (unsigned i = 0; i < 4; i++) /* step i takes bit i - 1 of k, after bit i */
        s.moves[i] = k[i] ^ (k[i] << 1 | (i ? k[i - 1] >> 63 : 0));
    fe_from_words(&s.x1.loose, u);
    s.q.x = s.x1;
    steps(&s, 255);
    *result = s.p; /* k is even, so no move is outstanding */
}

static inline void multiply(uint64_t u[4], const uint64_t k[4], ncv_x25519_steps *steps)
{
    xz p;
    ladder(&p, k, u, steps);
    fe_divide(u, &p.x, &p.z);
}
