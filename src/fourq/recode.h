/* The forms in which FourQ's three multiplications read their scalars. Each function takes any
 * 256-bit little-endian integer. */
#ifndef NCV_FOURQ_RECODE_H
#define NCV_FOURQ_RECODE_H

#include <stddef.h>
#include <stdint.h>

#include "generated/fourq_shapes.h"

enum { NCV_FOURQ_DIGITS = 65, NCV_FOURQ_POINT_NAF_WIDTH = 4 };

/* Modulo 2^64: a basis of the vectors v with v1 + v2 phi + v3 psi + v4 phi psi = 0, and the vector
 * of that lattice that makes every sub-scalar positive. Then 2^256 times the coordinates of
 * (1, 0, 0, 0) in that basis. */
typedef struct {
    uint64_t row[4][4], offset[4], ell[4][4];
} ncv_fourq_lattice;

extern const ncv_fourq_lattice ncv_fourq_basis;

/* k = a[0] + a[1] phi + a[2] psi + a[3] phi psi modulo N, and a[0] is odd. */
void ncv_fourq_decompose(uint64_t a[4], const uint8_t k[32]);

/* A digit stands for a table entry or its negative: twice the index, plus one for the negative. */
typedef struct {
    uint8_t digit[NCV_FOURQ_DIGITS];
} ncv_fourq_digits;

/* k is the sum of 2^j digit[j], where index u stands for 1 + u0 phi + u1 psi + u2 phi psi. */
void ncv_fourq_recode(ncv_fourq_digits *r, const uint8_t k[32]);

typedef struct {
    uint8_t digit[COMB_SPACING][COMB_TABLES];
} ncv_fourq_comb;

/* k is the sum of 2^j digit[j][t], where the index is into the comb's table t. */
void ncv_fourq_recode_comb(ncv_fourq_comb *r, const uint8_t k[32]);

/* The same for the two scalars of [k]G + [l]A, where A has a comb too. k is below N. */
enum { BASE_ENTRIES = 1 << (BASE_TEETH - 1), KEY_ENTRIES = 1 << (KEY_TEETH - 1) };

typedef struct {
    uint8_t of_base[BASE_SPACING][BASE_TABLES], of_key[KEY_SPACING][KEY_TABLES];
} ncv_fourq_known_digits;

void ncv_fourq_recode_known(ncv_fourq_known_digits *r, const uint64_t k[4], const uint8_t l[32]);

/* The non-adjacent forms of the four sub-scalars; no digit from `length` on is set. */
typedef struct {
    int8_t digit[4][NCV_FOURQ_DIGITS];
    size_t length;
} ncv_fourq_nafs;

void ncv_fourq_recode_vartime(ncv_fourq_nafs *r, const uint8_t k[32], unsigned width);

#endif
