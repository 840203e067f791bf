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

typedef struct {
    ncv_fe x, y;
} ncv_affine;

/* The second operand of an addition is an entry of a table: elements packed word after word, and
 * padded to whole vectors.
 *
 *   - A full entry is X, S, T and Z sqrt(b).
 *   - A fixed entry is X and S with Z = 1, or where b is dense X, S and T with Z = 1/sqrt(b). That
 *     spares a product in each addition.
 *
 * Digits of a recoded scalar are odd, or 0 in a NAF. Digit d stands for entry |d| / 2 of a table,
 * negated if d < 0. Lookups read every entry and leave the negation to whatever takes `sign`.
 */
typedef vec ncv_addend[2 * NCV_MAX_WORDS];

/* Adds +-q to p, and meanwhile looks up `digit` into `next`. No two arguments overlap. A step may
 * compute the T of a fixed entry instead of reading it, and then leaves it out of `next`. */
typedef void ncv_step(ncv_xzs *p, const vec *q, int sign, vec *next, const vec *table, int digit);

enum { NCV_MAX_WINDOW = 6, NCV_MAX_ENTRIES = 1 << (NCV_MAX_WINDOW - 2), NCV_STEP_TEETH = 6 };

/* A shift is the Frobenius map on Koblitz curves, and a doubling on the others. */
typedef struct {
    uint16_t mul_stack, stack; /* The depth of a call with a variable-base table; of any other. */
    void (*prepare)(vec *full, const ncv_xzs *p, const ncv_curve *curve);
    void (*load)(ncv_xzs *r, const vec *q, int sign, bool fixed, const ncv_curve *curve);
    /* Shifts p `places` times, if any, and adds +-q. */
    void (*add)(ncv_xzs *p, unsigned places, const vec *q, int sign, bool fixed,
                const ncv_curve *curve);
    void (*shift)(ncv_xzs *p, unsigned times, const ncv_curve *curve);    /* times >= 1 */
    void (*double_n)(ncv_xzs *p, unsigned times, const ncv_curve *curve); /* likewise */
    void (*lookup)(vec *r, const vec *table, unsigned count, int digit, bool fixed);

    /* NULL unless the back end can hide a lookup behind its products. */
    ncv_step *comb_step;   /* for a fixed table of NCV_STEP_TEETH teeth */
    ncv_step *window_step; /* for a full one of NCV_MAX_WINDOW; it first shifts by one window */

    /* `pair` is X and Z of two points whose difference has the coordinate x. For each bit of
     * `swaps`, from bit count - 1 down, the second becomes their sum, and the first twice the
     * first or, if the bit is set, twice the second. NULL on Koblitz curves. */
    void (*ladder)(ncv_fe pair[4], const vec *x, const uint64_t *swaps, unsigned count,
                   const ncv_curve *curve);
} ncv_group_ops;

#define NCV_DECLARE_GROUP(curve) NCV_DECLARE_LIST(ncv_##curve##_ops, ncv_group_ops)
NCV_EACH_CURVE(NCV_DECLARE_GROUP)

enum { NCV_TAU_WORDS = 5, NCV_MAX_ALPHA = 13 };

/* Multiplication by an element of Z[tau], as a matrix: row i gives coordinate i. */
typedef struct {
    int32_t row[2][2];
    uint32_t residue; /* the element modulo tau^32 */
} ncv_tau_factor;

/* The digit set of one width w: alpha[u / 2] = u modulo tau^w, for each odd u below 2^w. The second
 * half are the negatives of the first, which alone have entries in a table. */
typedef struct {
    uint8_t width;
    const int8_t (*alpha)[2];  /* each coordinate is at most NCV_MAX_ALPHA in size */
    uint8_t batch;             /* divisions by tau between two passes over a whole scalar */
    ncv_tau_factor batch_unit; /* 2^30 / tau^batch */
} ncv_tau_digits;

/* table[entry] = tau^power (the digit `shifted`) + (the digit `added`) */
typedef struct {
    uint8_t entry, power;
    int8_t shifted, added;
} ncv_tau_step;

/* A digit set for a variable base. */
typedef struct {
    ncv_tau_digits set;
    uint8_t regular_digits;      /* enough for every scalar; the generator proves it */
    uint32_t packed_alpha[2][2]; /* set.alpha, for secret indices */
    const ncv_tau_step *steps;   /* They build the table from entry 0. */
} ncv_tau_window;

/* Koblitz curves, where the Frobenius map tau satisfies tau^2 = mu tau - 2. */
typedef struct {
    uint8_t words, limbs; /* of each half of a reduced scalar: 64 or 30 bits, with the sign */
    uint32_t root;        /* tau = root modulo tau^32 */

    /* With gamma as in tau.c, coordinate i of k/gamma is +-k reciprocal[i] / 2^(64 quotient_shift),
     * and each unit of it adds multiple[i][j] to half j. */
    uint8_t quotient_shift, reciprocal_words;
    uint64_t reciprocal[2][NCV_TAU_WORDS + 1];
    uint64_t multiple[2][2][NCV_TAU_WORDS];

    const ncv_tau_factor *units;           /* (2 / tau)^i, up to the longest batch */
    const ncv_tau_window *window, *widest; /* of widths curve->window and NCV_MAX_WINDOW */
    ncv_tau_digits fixed;                  /* of width curve->naf_width */
    uint16_t cut; /* A fixed NAF table goes on with the same entries times tau^cut. 8 divides it. */
} ncv_koblitz;

/* Hamburg's signed comb (2012). The signs of a scalar stand in `teeth` rows, and each column gives
 * one digit. Table j has 2^(teeth - 1) fixed entries, and serves `spacing` columns from j spacing.
 */
typedef struct {
    uint8_t teeth, columns, spacing;
} ncv_comb;

enum { NCV_KEY_TEETH = 7, NCV_KEY_TABLES = 2 }; /* a precomputed key's comb */

struct ncv_curve {
    const char *name, *sec_name, *ansi_name;
    uint8_t name_size; /* with its final zero */
    const ncv_gf2m *field;
    const ncv_group_ops *(*ops)(void); /* those of the back end in use */
    const ncv_koblitz *koblitz;        /* NULL on the others */
    uint8_t a, cofactor;
    bool dense_b;           /* false if b is 1 or fits a word */
    uint8_t window;         /* a variable-base table has 2^(window - 2) entries */
    uint8_t regular_digits; /* windows in a scalar, in base 2 */
    ncv_fe b, sqrt_b, fourth_root_b;
    ncv_affine generator;
    ncv_modulus order;

    uint8_t entry_vecs; /* of a fixed entry */
    ncv_fe entry_z;
    ncv_comb comb;
    const vec *comb_tables;
    /* Not on Koblitz curves: a precomputed key's comb, and which of the tables above go with it. */
    ncv_comb key_comb;
    uint8_t comb_skip; /* every comb_skip-th */
    uint8_t naf_width;
    const vec *naf_table;
};

#endif
