/* Entries of tables (curve.h), and lookups that read them all (Camara et al., section 4.1).
 *
 * Needs: FE_BITS.
 * Gives: lookups, prepare, load_entry and the unpacking of entries.
 */
#include "ec2m/curve.h"
#include "gf2m/fe.h"

/* As many as stay in registers. ARMv7 needs more to spare, for loading ahead. */
enum { WIDES_IN_PASS = NCV_ARCH_ARMV7 ? 5 : 10 };

/* Where T and Z start in an entry, in vectors and in words. */
enum { T_VEC = FE_WORDS, Z_WORD = 3 * FE_WORDS };

/* The elements in a fixed entry of the field's curve that is not a Koblitz curve. */
enum { B_ELEMENTS = FE_SHORT_B ? 2 : 3 };

NCV_INLINE int entry_vecs(int elements)
{
    return (elements * FE_WORDS + 1) / 2;
}

/* ~d = |d| - 1 for d < 0, and d is odd. */
NCV_INLINE uint32_t entry_index(int digit)
{
    return ((uint32_t)digit ^ ncv_barrier32((uint32_t)(digit >> 31))) >> 1;
}

typedef uint32_t counter __attribute__((vector_size(sizeof(vec_wide))));

/* All ones if `remaining` is 0. Portable code must not compare, as that may become a branch. */
NCV_INLINE vec_wide is_wanted(counter remaining)
{
    if (VEC_HAS_PRODUCTS && !VEC_FAST_PRODUCTS)
        return (vec_wide){0} | ncv_mask_zero(remaining[0]);
    return (vec_wide)(remaining == 0);
}

/* Copies `wides` wide vectors from the start of entry `index`. */
NCV_INLINE void scan(vec *r, int wides, const vec *table, int stride, unsigned count,
                     uint32_t index)
{
    vec_wide kept[WIDES_IN_PASS];
    counter remaining = (counter){0} + index;
    NCV_UNROLL
    for (int i = 0; i < wides; i++)
        kept[i] = (vec_wide){0};
#pragma GCC unroll 1
    do {
        vec_wide mask = is_wanted(remaining);
        NCV_UNROLL
        for (int i = 0; i < wides; i++)
            vec_keep(&kept[i], (const vec_wide *)table + i, &mask);
        remaining -= 1;
        table += stride;
    } while (--count);
    NCV_UNROLL
    for (int i = 0; i < wides; i++)
        ((vec_wide *)r)[i] = kept[i];
}

/* The last wide vector of an entry may reach one vector past it, so tables end with a spare one. */
NCV_INLINE void lookup_elements(vec *r, const vec *table, unsigned count, int digit, int elements)
{
    const int stride = entry_vecs(elements), wides = (stride + VECS_IN_WIDE - 1) / VECS_IN_WIDE;
    NCV_UNROLL
    for (int done = 0; done < wides; done += WIDES_IN_PASS)
        scan(r + done * VECS_IN_WIDE, wides - done < WIDES_IN_PASS ? wides - done : WIDES_IN_PASS,
             table + done * VECS_IN_WIDE, stride, count, entry_index(digit));
}

static NCV_NOINLINE void lookup_full(vec *r, const vec *table, unsigned count, int digit)
{
    lookup_elements(r, table, count, digit, 4);
}

NCV_INLINE void lookup(vec *r, const vec *table, unsigned count, int digit, bool fixed,
                       int elements)
{
    if (fixed)
        lookup_elements(r, table, count, digit, elements);
    else
        lookup_full(r, table, count, digit);
}

typedef uint32_t lanes32 __attribute__((vector_size(16)));
typedef uint64_t word_pair __attribute__((vector_size(16), aligned(8), may_alias));

/* The element that starts at word `at` of an entry. */
NCV_INLINE void unpack(vec *r, const vec *entry, int at)
{
    const uint64_t *words = (const uint64_t *)entry + at;
    FE_EACH(i) {
        if (2 * i + 1 == FE_WORDS)
            r[i] = (vec){words[FE_WORDS - 1], 0};
        else
            r[i] = ((const word_pair *)words)[i];
    }
}

/* The same, only as a factor, and where it lies if it can be: the 8-bit products read no padding.
 */
NCV_INLINE const vec *factor_at(vec *room, const vec *entry, int at)
{
    if (at % 2 == 0 && (FE_WORDS % 2 == 0 || !VEC_HAS_PRODUCTS))
        return entry + at / 2;
    unpack(room, entry, at);
    return room;
}

/* Where an entry has T. With Z = 1, that is X. */
NCV_INLINE const vec *t_of(const vec *q, bool fixed, int elements)
{
    return fixed && elements == 2 ? q : q + T_VEC;
}

/* The S of an entry, or of its negative. */
NCV_INLINE void unpack_signed_s(vec *s, const vec *q, int sign, const vec *t)
{
    const uint32_t half = ncv_barrier32((uint32_t)(sign >> 31));
    const vec mask = (vec)((lanes32){0} + half);
    unpack(s, q, FE_WORDS);
    FE_EACH(i)
        s[i] ^= t[i] & mask;
}

/* The point of a fixed entry, or of a full one where b = 1. */
static void load_entry(ncv_xzs *r, const vec *q, int sign, const vec *t, bool fixed,
                       const ncv_curve *curve)
{
    fe t2;
    unpack(t2, t, 0);
    unpack_signed_s(r->s, q, sign, t2);
    unpack(r->x, q, 0);
    if (fixed)
        fe_copy(r->z, curve->entry_z);
    else
        unpack(r->z, q, Z_WORD);
}

/* Two elements fill FE_WORDS vectors. */
NCV_INLINE void pack_pair(vec *r, const vec *a, const vec *b)
{
    FE_EACH(i) {
        if (FE_WORDS % 2 == 0) {
            r[i] = a[i];
            r[FE_VECS + i] = b[i];
        } else if (i + 1 < FE_VECS) {
            r[i] = a[i];
            r[FE_VECS + i] = vec_middle(b[i], b[i + 1]);
        } else {
            r[i] = vec_lows(a[i], b[0]);
        }
    }
}

static void prepare(vec *full, const ncv_xzs *p, const ncv_curve *curve)
{
    fe t, z;
    FE_KERNEL(mul)(t, p->x, p->z);
    if (curve->koblitz)
        fe_copy(z, p->z);
    else
        FE_KERNEL(mul)(z, p->z, curve->sqrt_b);
    pack_pair(full, p->x, p->s);
    pack_pair(full + T_VEC, t, z);
}
