/* Unsigned integers as little-endian arrays of 64-bit words. Lengths are public.
 * An output may be exactly an input, except in ncv_words_mul. */
#ifndef NCV_SCALAR_WORDS_H
#define NCV_SCALAR_WORDS_H

#include <stddef.h>
#include <stdint.h>

#include "base/ct.h"

enum { NCV_MAX_WORDS = 9 };

/* Each reads len <= 8 * words bytes and zeroes the rest of `r`, which does not overlap `in`. */
void ncv_words_load_be(uint64_t *r, size_t words, const uint8_t *in, size_t len);
void ncv_words_load_le(uint64_t *r, size_t words, const uint8_t *in, size_t len);

/* Each writes the low `len` bytes of `a`, which has at least that many and does not overlap. */
void ncv_words_store_be(uint8_t *out, size_t len, const uint64_t *a);
void ncv_words_store_le(uint8_t *out, size_t len, const uint64_t *a);

ncv_mask ncv_words_is_zero(const uint64_t *a, size_t words);
ncv_mask ncv_words_equal(const uint64_t *a, const uint64_t *b, size_t words);

/* r = mask ? a : b. */
void ncv_words_select(uint64_t *r, ncv_mask mask, const uint64_t *a, const uint64_t *b,
                      size_t words);

/* Each works modulo 2^(64 words) and returns the carry or borrow, 0 or 1. */
uint64_t ncv_words_add(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words);
uint64_t ncv_words_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words);

/* r = a >> shift, for shift < 64. */
void ncv_words_shift_right(uint64_t *r, const uint64_t *a, size_t words, unsigned shift);

/* r = a * b mod 2^(64 r_words): the whole product if r_words >= a_words + b_words. Truncated to
 * the operands' own width it also multiplies in two's complement. */
void ncv_words_mul(uint64_t *r, size_t r_words, const uint64_t *a, size_t a_words,
                   const uint64_t *b, size_t b_words);

/* Writes the width-w NAF of k, for 2 <= w <= 8, lowest digit first: k is the sum of digits[i] 2^i,
 * and each digit is 0, or odd and below 2^(w-1) in magnitude. Fills all `count` digits, where
 * k < 2^(count-1). Returns the position of the highest nonzero digit plus one, so 0 for k = 0. */
size_t ncv_words_naf_vartime(int8_t *digits, size_t count, const uint64_t *k, size_t words,
                             unsigned w);

#endif
