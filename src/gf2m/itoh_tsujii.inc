/* Inversion as a^(2^m - 2), for back ends where squarings are much cheaper than products.
 *
 * With e(k) = a^(2^k - 1): e(2k) = e(k) e(k)^(2^k), e(k + 1) = a e(k)^2 and 1/a = e(m - 1)^2.
 *
 * Needs: fe.h.
 * Gives: invert_itoh_tsujii.
 */
#ifndef NCV_GF2M_FE_H
#error "include fe.h first"
#endif
static __attribute__((unused)) void invert_itoh_tsujii(vec *r, const vec *a)
{
    const unsigned goal = FE_BITS - 1;
    fe e, power;
    fe_copy(e, a);
    for (int bit = 30 - __builtin_clz(goal); bit >= 0; bit--) {
        FE_KERNEL(sqr_n)(power, e, goal >> (bit + 1));
        FE_KERNEL(mul)(e, e, power);
        if (goal >> bit & 1) {
            FE_KERNEL(sqr)(power, e);
            FE_KERNEL(mul)(e, power, a);
        }
    }
    FE_KERNEL(sqr)(r, e);
}
