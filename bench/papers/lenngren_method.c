/* Lenngren's X25519, rebuilt from the library's parts. */
#include "lenngren_method.h"

#include "x25519/backend.h"

#if NCV_ARCH_AARCH64 && NCV_HAVE_NEON
#define LIMBS 10
#include "x25519/field.h"
#include "x25519/multiply.h"

/* r = f^(2^count) g. */
static void raise_and_multiply(fe *r, const fe *f, uint32_t count, const fe *g)
{
    fe power;
    lenngren_square(power.loose.v, f->loose.v, count);
    lenngren_mul(r->loose.v, power.loose.v, g->loose.v);
}

/* p - 2 = (2^250 - 1) 2^5 + 11, in 254 squarings and 11 multiplications. ones_n = z^(2^n - 1). */
static void fe_invert(fe *r, const fe *z)
{
    fe z9;
    fe z11;
    fe ones_5;
    fe ones_10;
    fe ones_50;
    fe t;
    lenngren_square(t.loose.v, z->loose.v, 1);
    raise_and_multiply(&z9, &t, 2, z);
    lenngren_mul(z11.loose.v, z9.loose.v, t.loose.v);
    raise_and_multiply(&ones_5, &z11, 1, &z9);
    raise_and_multiply(&ones_10, &ones_5, 5, &ones_5);
    raise_and_multiply(&t, &ones_10, 10, &ones_10);
    raise_and_multiply(&t, &t, 20, &t);
    raise_and_multiply(&ones_50, &t, 10, &ones_10);
    raise_and_multiply(&t, &ones_50, 50, &ones_50);
    raise_and_multiply(&t, &t, 100, &t);
    raise_and_multiply(&t, &t, 50, &ones_50);
    raise_and_multiply(r, &t, 5, &z11);
}

void lenngren_invert(uint64_t r[4], const uint64_t a[4])
{
    fe z;
    fe_from_words(&z.loose, a);
    fe_invert(&z, &z);
    fe_to_words(r, &z);
}

void lenngren_x25519(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32])
{
    uint64_t k[4];
    uint64_t u[4];
    load_clamped(k, secret);
    load_words(u, peer);
    xz p;
    ladder(&p, k, u, ncv_x25519_steps_neon);
    fe_invert(&p.z, &p.z);
    lenngren_mul(p.z.loose.v, p.x.loose.v, p.z.loose.v);
    fe_to_words(u, &p.z);
    store_words(shared, u);
}
#endif
