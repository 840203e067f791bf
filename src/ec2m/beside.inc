/* Products with a share of the next lookup beside them. Only the 8-bit multipliers have such a
 * kernel: they keep the vector unit busy for so long that the general registers can read a table.
 *
 * Needs: FE_BITS.
 * Gives: lookup_ahead, mul_beside and mul_two_beside.
 */
#include "ec2m/entry.inc"

/* A lookup in progress. A share is one element of FE_SCAN_ROWS entries. All but the pointers and
 * the index are constants once the formula is inlined. */
typedef struct {
    vec *found;
    const vec *table;
    uint32_t index;
    int elements, shares; /* of an entry; still to do, the last first */
} lookup_ahead;

/* r = ab. `ahead` may be NULL. */
NCV_INLINE void mul_beside(vec *r, const vec *a, const vec *b, lookup_ahead *ahead)
{
#if FE_HAS_MUL_SCAN
    if (ahead && ahead->shares) {
        const int share = --ahead->shares, first = share / ahead->elements * FE_SCAN_ROWS;
        const size_t stride = sizeof(vec) * (size_t)entry_vecs(ahead->elements);
        const size_t offset = (size_t)(share % ahead->elements) * 8 * FE_WORDS;
        FE_KERNEL(mul_scan)(r, a, b, (uint8_t *)ahead->found + offset,
                            (const uint8_t *)ahead->table + (size_t)first * stride + offset, stride,
                            ahead->index - (uint32_t)first);
        return;
    }
#endif
    (void)ahead;
    fe_mul(r, a, b);
}

/* As fe_mul_two. */
NCV_INLINE void mul_two_beside(vec *r, const vec *a, const vec *b, vec *s, const vec *c,
                               const vec *d, lookup_ahead *ahead)
{
    if (VEC_BATCH == 2) {
        fe_mul_two(r, a, b, s, c, d);
    } else {
        mul_beside(r, a, b, ahead);
        mul_beside(s, c, d, ahead);
    }
}
