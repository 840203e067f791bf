/* What the Câmara paper builds on its kernels, which camara_kernels.py writes. */
#include "camara_method.h"

#include <string.h>

/* The comb's table has 16 entries of up to 8 vectors. */
#define KERNELS(m)                                                                                 \
    void camara_knv_##m(vec *r, const vec *a, const vec *b);                                       \
    void camara_comb_##m(vec *r, const vec *a, const vec *b, vec *table);                          \
    void camara_vmull_square_##m(vec *r, const vec *a);                                            \
    void camara_vmull_square_n_##m(vec *r, const vec *a, unsigned times);                          \
    void camara_table_square_##m(vec *r, const vec *a);                                            \
                                                                                                   \
    static void comb_##m(vec *r, const vec *a, const vec *b)                                       \
    {                                                                                              \
        vec table[16 * 8];                                                                         \
        camara_comb_##m(r, a, b, table);                                                           \
    }                                                                                              \
                                                                                                   \
    static void table_square_n_##m(vec *r, const vec *a, unsigned times)                           \
    {                                                                                              \
        for (; times; times--, a = r)                                                              \
            camara_table_square_##m(r, a);                                                         \
    }                                                                                              \
                                                                                                   \
    static const camara_field FIELDS_##m[] = {                                                     \
        [CAMARA_VMULL] = {m, camara_knv_##m, camara_vmull_square_##m, camara_vmull_square_n_##m},  \
        [CAMARA_TABLES] = {m, comb_##m, camara_table_square_##m, table_square_n_##m},              \
    };

KERNELS(251)
KERNELS(283)
KERNELS(571)
void camara_times_b_251(vec *r, const vec *a);
void camara_moller_8(uint32_t *numbers, unsigned steps);
void camara_moller_9(uint32_t *numbers, unsigned steps);
void camara_moller_18(uint32_t *numbers, unsigned steps);

const camara_field *camara_field_of(unsigned m, camara_kind kind)
{
    const camara_field *fields[] = {FIELDS_251, FIELDS_283, FIELDS_571};
    for (size_t i = 0; i < NCV_COUNT(fields); i++)
        if (fields[i]->degree == m)
            return &fields[i][kind];
    return NULL;
}

static unsigned vecs_of(const camara_field *f)
{
    return (f->degree + 127) / 128;
}

NCV_INLINE void add(vec *r, const vec *a, const vec *b, unsigned vecs)
{
    for (unsigned i = 0; i < vecs; i++)
        r[i] = a[i] ^ b[i];
}

NCV_INLINE void swap_if(vec mask, vec *a, vec *b, unsigned vecs)
{
    for (unsigned i = 0; i < vecs; i++) {
        const vec change = (a[i] ^ b[i]) & mask;
        a[i] ^= change;
        b[i] ^= change;
    }
}

/* r = a^(2^k - 1), which doubles k for one product and adds 1 to it for another. */
static void power_of_ones(const camara_field *f, vec *r, const vec *a, unsigned k)
{
    ncv_fe t;
    if (k == 1) {
        memcpy(r, a, sizeof(vec) * vecs_of(f));
        return;
    }
    power_of_ones(f, r, a, k % 2 ? k - 1 : k / 2);
    f->sqr_n(t, r, k % 2 ? 1 : k / 2);
    f->mul(r, t, k % 2 ? a : r);
}

void camara_invert(const camara_field *f, vec *r, const vec *a)
{
    ncv_fe t;
    power_of_ones(f, t, a, f->degree - 1);
    f->sqr(r, t);
}

/* A bit costs 6M + 5S, or 5M + 4S on a Koblitz curve. B-251's b is short enough for shifts. */
NCV_INLINE void ladder(const camara_field *f, vec *r, const uint64_t *k, const vec *x,
                       const ncv_curve *curve, unsigned vecs)
{
    ncv_fe x1 = {{1}}, z1 = {{0}}, x2, z2 = {{1}}, s, t;
    uint64_t swapped = 0;
    memcpy(x2, x, sizeof(vec) * vecs);
    for (int i = curve->order.bits - 1; i >= 0; i--) {
        const uint64_t bit = k[i / 64] >> i % 64 & 1, mask = -(bit ^ swapped);
        swapped = bit;
        swap_if((vec){mask, mask}, x1, x2, vecs);
        swap_if((vec){mask, mask}, z1, z2, vecs);

        f->mul(s, x1, z2);
        f->mul(t, x2, z1);
        add(z2, s, t, vecs);
        f->sqr(z2, z2); /* Z2 = (X1 Z2 + X2 Z1)^2 */
        f->mul(s, s, t);
        f->mul(x2, x, z2);
        add(x2, x2, s, vecs); /* X2 = x Z2 + X1 Z2 X2 Z1 */

        f->sqr(s, x1);
        f->sqr(t, z1);
        f->mul(z1, s, t); /* Z1 = X1^2 Z1^2 */
        if (curve->koblitz) {
            add(s, s, t, vecs);
            f->sqr(x1, s);
            continue;
        }
        f->sqr(s, s);
        f->sqr(t, t);
        if (f->degree == 251)
            camara_times_b_251(t, t);
        else
            f->mul(t, t, curve->b);
        add(x1, s, t, vecs); /* X1 = X1^4 + b Z1^4 */
    }
    swap_if((vec){-swapped, -swapped}, x1, x2, vecs);
    swap_if((vec){-swapped, -swapped}, z1, z2, vecs);
    camara_invert(f, z1, z1);
    f->mul(r, x1, z1);
}

void camara_ladder(const camara_field *f, vec *r, const uint64_t *k, const vec *x,
                   const ncv_curve *curve)
{
    /* The paper's code is compiled for one field, so its additions are unrolled too. */
    if (f->degree == 251)
        ladder(f, r, k, x, curve, 2);
    else if (f->degree == 283)
        ladder(f, r, k, x, curve, 3);
    else
        ladder(f, r, k, x, curve, 5);
}

/* 2M + 4S */
void camara_double(const camara_field *f, camara_point *p, bool a)
{
    const unsigned vecs = vecs_of(f);
    ncv_fe s, t;
    f->mul(s, p->x, p->z);
    add(t, p->x, p->z, vecs);
    f->sqr(t, t);
    f->sqr(p->x, t);
    f->sqr(p->z, s);
    add(s, s, p->y, vecs);
    if (a) {
        add(s, s, t, vecs);
        f->mul(s, s, p->y); /* Y (Y + S + T) */
    } else {
        add(t, t, p->y, vecs);
        f->mul(s, s, t);
        add(s, s, p->z, vecs); /* (Y + T)(Y + S) + Z3 */
    }
    f->sqr(p->y, s);
}

/* López and Dahab's formula with b = 1: 3M + 5S. */
void camara_double_usual(const camara_field *f, camara_point *p, bool a)
{
    const unsigned vecs = vecs_of(f);
    ncv_fe t;
    f->sqr(p->x, p->x);
    f->sqr(t, p->z);
    f->mul(p->z, p->x, t); /* Z3 = X^2 Z^2 */
    f->sqr(p->x, p->x);
    f->sqr(t, t);
    add(p->x, p->x, t, vecs); /* X3 = X^4 + Z^4 */
    f->sqr(p->y, p->y);
    add(p->y, p->y, t, vecs);
    if (a)
        add(p->y, p->y, p->z, vecs);
    f->mul(p->y, p->y, p->x);
    f->mul(t, t, p->z);
    add(p->y, p->y, t, vecs); /* Y3 = Z^4 Z3 + X3 (a Z3 + Y^2 + Z^4) */
}

void camara_moller(uint64_t *r, const uint64_t *x, const ncv_modulus *n)
{
    enum { A, B, U, V, N, NUMBERS };
    const size_t limbs = n->bits / 32 + 1, size = 4 * limbs;
    uint32_t numbers[NUMBERS * 2 * NCV_MAX_WORDS] = {0};
    memcpy(numbers + A * limbs, x, size);
    memcpy(numbers + B * limbs, n->n, size);
    memcpy(numbers + N * limbs, n->n, size);
    numbers[U * limbs] = 1; /* The paper prints v = 1 too, but b = vx needs v = 0. */
    (limbs == 8   ? camara_moller_8
     : limbs == 9 ? camara_moller_9
                  : camara_moller_18)(numbers, 2u * n->bits);
    memset(r, 0, sizeof *r * n->words);
    memcpy(r, numbers + V * limbs, size);
}
