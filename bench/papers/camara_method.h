/* The curve arithmetic of Câmara, Gouvêa, López and Dahab (2013), for ARMv7 with NEON.
 *
 * For comparison only: the baselines read tables at secret indexes, and nothing is wiped. Elements
 * have the library's layout but must be below z^m. An output may be exactly an input.
 */
#ifndef BENCH_CAMARA_METHOD_H
#define BENCH_CAMARA_METHOD_H

#include "ec2m/curve.h"

typedef enum {
    CAMARA_VMULL,  /* Algorithm 6 under Karatsuba (KNV), and squaring by vmull.p8 */
    CAMARA_TABLES, /* the baselines: López-Dahab multiplication, and squaring by table */
} camara_kind;

typedef struct {
    unsigned degree;
    void (*mul)(vec *r, const vec *a, const vec *b);
    void (*sqr)(vec *r, const vec *a);
    void (*sqr_n)(vec *r, const vec *a, unsigned times);
} camara_field;

/* López-Dahab coordinates: x = X/Z and y = Y/Z^2. */
typedef struct {
    ncv_fe x, y, z;
} camara_point;

/* NULL unless m is 251, 283 or 571. */
const camara_field *camara_field_of(unsigned m, camara_kind kind);

/* Itoh and Tsujii's inversion. */
void camara_invert(const camara_field *f, vec *r, const vec *a);

/* r = the x of [k](x, ?), by the Montgomery-López-Dahab ladder. */
void camara_ladder(const camara_field *f, vec *r, const uint64_t *k, const vec *x,
                   const ncv_curve *curve);

/* Each doubles a point of y^2 + xy = x^3 + ax^2 + 1: by Algorithm 2, and by the usual formula. */
void camara_double(const camara_field *f, camara_point *p, bool a);
void camara_double_usual(const camara_field *f, camara_point *p, bool a);

/* Algorithm 5, corrected: r = 1/x modulo the order of a curve over one of the three fields. */
void camara_moller(uint64_t *r, const uint64_t *x, const ncv_modulus *n);

#endif
