/* Binary fields for code that is compiled once and told the field at run time.
 *
 * An element is ceil(m/64) little-endian words, padded with a zero word to whole vectors. Any such
 * value stands for its residue modulo f; it is reduced below z^m only to compare or encode. The
 * layout is the same on every back end. An output may be exactly an input.
 */
#ifndef NCV_GF2M_FIELD_H
#define NCV_GF2M_FIELD_H

#include <neoncurve/gf2m.h>

#include "arch/lanes.h"
#include "base/choice.h"
#include "base/ct.h"

enum { NCV_FE_WORDS = 10, NCV_FE_VECS = 5 };

/* Room for an element of any field. Vectors beyond the field's own are never read. */
typedef vec ncv_fe[NCV_FE_VECS];

/* What each back end supplies for each field. */
typedef struct {
    uint16_t stack, product_stack; /* The depth of any public call; of a sum, product or square. */
    void (*mul)(vec *r, const vec *a, const vec *b);
    void (*sqr_n)(vec *r, const vec *a, unsigned times); /* times >= 1 */
    void (*invert)(vec *r, const vec *a);                /* a is below z^m */
} ncv_field_ops;

struct ncv_gf2m {
    uint16_t degree, bytes, words, vecs;
    uint16_t tap_count, taps[4];         /* f = z^m + the sum of z^tap */
    uint16_t trace_count, trace_bits[3]; /* the trace is the XOR of these bits */
    ncv_fe sqrt_z;
    const ncv_field_ops *(*ops)(void); /* those of the back end in use */
};

#define NCV_DECLARE_FIELD(field)                                                                   \
    extern const ncv_gf2m ncv_##field;                                                             \
    NCV_DECLARE_LIST(ncv_##field##_ops, ncv_field_ops)
NCV_EACH_FIELD(NCV_DECLARE_FIELD)

NCV_INLINE void ncv_fe_add(const ncv_gf2m *field, vec *r, const vec *a, const vec *b)
{
    for (unsigned i = 0; i < field->vecs; i++)
        r[i] = a[i] ^ b[i];
}

NCV_INLINE void ncv_fe_mul(const ncv_gf2m *field, vec *r, const vec *a, const vec *b)
{
    field->ops()->mul(r, a, b);
}

NCV_INLINE void ncv_fe_sqr(const ncv_gf2m *field, vec *r, const vec *a)
{
    field->ops()->sqr_n(r, a, 1);
}

/* Writes all NCV_FE_WORDS words of the residue below z^m. */
void ncv_fe_to_words(const ncv_gf2m *field, uint64_t *r, const vec *a);

/* Reads field->words words. */
void ncv_fe_from_words(const ncv_gf2m *field, vec *r, const uint64_t *a);

/* Reads field->bytes big-endian bytes, and tells whether they are below z^m. */
ncv_mask ncv_fe_decode(const ncv_gf2m *field, vec *r, const uint8_t *in);
void ncv_fe_encode(const ncv_gf2m *field, uint8_t *out, const vec *a);

/* Reduces a big-endian polynomial of any length. */
void ncv_fe_reduce(const ncv_gf2m *field, vec *r, const uint8_t *in, size_t len);

ncv_mask ncv_fe_is_zero(const ncv_gf2m *field, const vec *a);
ncv_mask ncv_fe_equal(const ncv_gf2m *field, const vec *a, const vec *b);
unsigned ncv_fe_low_bit(const ncv_gf2m *field, const vec *a);
unsigned ncv_fe_trace(const ncv_gf2m *field, const vec *a);

void ncv_fe_invert(const ncv_gf2m *field, vec *r, const vec *a); /* 0 maps to 0 */
void ncv_fe_sqrt(const ncv_gf2m *field, vec *r, const vec *a);
void ncv_fe_half_trace(const ncv_gf2m *field, vec *r, const vec *a); /* for odd m */

#endif
