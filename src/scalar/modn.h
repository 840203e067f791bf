/* Constant-time arithmetic modulo an odd n of 65 to 576 bits.
 *
 * A residue is a little-endian array of m->words 64-bit words holding an ordinary value below n.
 * Inputs must be residues unless stated otherwise. An output may be exactly an input. Lengths and
 * the modulus are public.
 *
 * Temporaries stay on the stack: the public call ends with ncv_wipe_traces, for which
 * NCV_MODN_STACK bytes cover any function here.
 */
#ifndef NCV_SCALAR_MODN_H
#define NCV_SCALAR_MODN_H

#include "scalar/words.h"

enum { NCV_MODN_STACK = 1024, NCV_MAX_LIMBS30 = 20 };

/* gen/tables/modulus.py renders the initialiser. Only the first four members are for callers. */
typedef struct {
    uint16_t bits;
    uint16_t bytes; /* ceil(bits / 8) */
    uint16_t words; /* ceil(bits / 64) */
    uint64_t n[NCV_MAX_WORDS];
    uint64_t neg_inverse;              /* -1/n mod 2^64 */
    uint16_t divsteps;                 /* enough for any inversion */
    uint16_t limbs30;                  /* ceil(bits / 30) */
    uint32_t n30[NCV_MAX_LIMBS30];     /* n in radix 2^30 */
    uint64_t r[NCV_MAX_WORDS];         /* R mod n, for R = 2^(64 words) */
    uint64_t r_squared[NCV_MAX_WORDS]; /* R^2 mod n */
} ncv_modulus;

/* Whether a < n, for any `a` of m->words words. */
ncv_mask ncv_modn_in_range(const uint64_t *a, const ncv_modulus *m);

void ncv_modn_add(uint64_t *r, const uint64_t *a, const uint64_t *b, const ncv_modulus *m);
void ncv_modn_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, const ncv_modulus *m);
void ncv_modn_negate(uint64_t *r, const uint64_t *a, const ncv_modulus *m);
/* One of `a` and `b` may be any value of m->words words. */
void ncv_modn_mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const ncv_modulus *m);

/* Each reduces an integer of any length, 0 included. */
void ncv_modn_reduce_be(uint64_t *r, const uint8_t *in, size_t len, const ncv_modulus *m);
void ncv_modn_reduce_le(uint64_t *r, const uint8_t *in, size_t len, const ncv_modulus *m);

/* r = b/a or 1/a for `a` coprime to n, and 0 for a = 0. */
void ncv_modn_divide(uint64_t *r, const uint64_t *b, const uint64_t *a, const ncv_modulus *m);
void ncv_modn_divide_vartime(uint64_t *r, const uint64_t *b, const uint64_t *a,
                             const ncv_modulus *m);
void ncv_modn_invert(uint64_t *r, const uint64_t *a, const ncv_modulus *m);

/* r = b/a, then s = c/a. */
void ncv_modn_divide_two_vartime(uint64_t *r, uint64_t *s, const uint64_t *b, const uint64_t *c,
                                 const uint64_t *a, const ncv_modulus *m);

#endif
