/* Binary curves y^2 + xy = x^3 + ax^2 + b, and what each back end supplies for them.
 *
 * Points use the coordinates of Pornin (ePrint 2022/1325), in which one addition formula is right
 * for every pair of points of the prime-order subgroup. With s = y + x^2 + ax, the point (X : Z :
 * S) has x = X/Z and s = S/Z^2. The identity is (1 : 0 : 1), and negation adds T = XZ to S.
 */
#ifndef NCV_EC2M_CURVE_H
#define NCV_EC2M_CURVE_H

#include <neoncurve/ec.h>

#include "gf2m/field.h"
#include "scalar/modn.h"

typedef struct {
    ncv_fe x, z, s;
} ncv_xzs;

/* The second operand of an addition: X, Z sqrt(b), S and T. Those from fixed tables lack `z`. */
typedef struct {
    ncv_fe x, z, s, t;
} ncv_addend;

typedef struct {
    ncv_fe x, y;
} ncv_affine;

/* Digits of a recoded scalar are odd, or 0 in a NAF. Digit d stands for entry |d| / 2 of a table,
 * negated if d < 0. The lookups read all `count` entries, whatever the digit. Outputs may be
 * inputs. */
typedef struct {
    uint16_t mul_stack, stack; /* The depth of a call with a variable-base table; of any other. */
    void (*prepare)(ncv_addend *r, const ncv_xzs *p, const ncv_curve *curve);
    void (*add)(ncv_xzs *r, const ncv_xzs *p, const ncv_addend *q, const ncv_curve *curve);
    void (*add_fixed)(ncv_xzs *r, const ncv_xzs *p, const ncv_addend *q, const ncv_curve *curve);
    void (*double_n)(ncv_xzs *r, const ncv_xzs *p, unsigned times, const ncv_curve *curve);
    void (*frobenius_n)(ncv_xzs *r, const ncv_xzs *p, unsigned times, const ncv_curve *curve);
    void (*pack)(vec *entry, const ncv_addend *p); /* into 2 field->words vectors */
    void (*lookup)(ncv_addend *r, const vec *table, unsigned count, int digit);
    void (*lookup_fixed)(ncv_addend *r, const vec *table, unsigned count, int digit,
                         const ncv_curve *curve);
    /* Sets only r->x and r->z, to those of [k](x, ?). Not for Koblitz curves. */
    void (*ladder)(ncv_xzs *r, const uint64_t *k, const vec *x, const ncv_curve *curve);
} ncv_group_ops;

#define NCV_DECLARE_GROUP(group) NCV_DECLARE_LIST(ncv_##group##_ops, ncv_group_ops)
NCV_EACH_GROUP(NCV_DECLARE_GROUP)

enum { NCV_TAU_WORDS = 5, NCV_MAX_WINDOW = 6, NCV_MAX_ENTRIES = 1 << (NCV_MAX_WINDOW - 2) };

/* The digit set of one width w in Z[tau]: alpha[u / 2] = u modulo tau^w, and tau = root mod 2^w. */
typedef struct {
    uint8_t width, root;
    const int8_t (*alpha)[2];
    uint8_t batch;         /* divisions by tau between two passes over a whole scalar */
    int32_t batch_unit[2]; /* 2^30 / tau^batch */
} ncv_tau_digits;

/* table[entry] = tau^power (the digit `shifted`) + (the digit `added`) */
typedef struct {
    uint8_t entry, power;
    int8_t shifted, added;
} ncv_tau_step;

/* Koblitz curves, where the Frobenius map tau satisfies tau^2 = mu tau - 2. */
typedef struct {
    int8_t mu;
    uint8_t words, limbs; /* of each half of a reduced scalar: 64 or 30 bits, with the sign */

    /* With gamma as in tau.c, coordinate i of k/gamma is +-k reciprocal[i] / 2^(64 quotient_shift),
     * and each unit of it adds multiple[i][j] to half j. */
    uint8_t quotient_shift, reciprocal_words;
    uint64_t reciprocal[2][NCV_TAU_WORDS + 1];
    uint64_t multiple[2][2][NCV_TAU_WORDS];

    int32_t digit_unit[2];       /* (2 / tau)^(variable.width - 1) */
    uint32_t packed_alpha[2][2]; /* variable.alpha, for secret indices */
    ncv_tau_digits variable, fixed;
    const ncv_tau_step *steps; /* They build the variable-base table from entry 0. */
} ncv_koblitz;

struct ncv_curve {
    const char *name, *sec_name, *ansi_name;
    uint8_t name_size; /* with its final zero */
    const ncv_gf2m *field;
    const ncv_group_ops *(*ops)(void); /* those of the back end in use */
    const ncv_koblitz *koblitz;        /* NULL on the others */
    uint8_t a, cofactor;
    bool dense_b;           /* false if b is 1 or fits a word */
    uint8_t window;         /* a variable-base table has 2^(window - 2) entries */
    uint8_t regular_digits; /* enough for every scalar; the generator proves it */
    ncv_fe b, sqrt_b, fourth_root_b;
    ncv_affine generator;
    ncv_modulus order;

    /* Fixed tables. An entry is packed words, padded to whole vectors: (X, S) with Z = 1, or where
     * b is dense (X, S, T) with Z = 1/sqrt(b), which spares a product in each addition. */
    uint8_t entry_vecs;
    ncv_fe entry_z;
    uint8_t comb_tables, comb_teeth, comb_spacing;
    const vec *comb;
    uint8_t naf_width;
    const vec *naf_table;
};

#endif
