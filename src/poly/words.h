/* Sums of arrays of words, which may be less aligned than a vector. */
#ifndef NCV_POLY_WORDS_H
#define NCV_POLY_WORDS_H

#include "arch/lanes.h"
#include "base/bytes.h"

typedef uint64_t two_words __attribute__((vector_size(16), aligned(8), may_alias));
typedef uint64_t four_words __attribute__((vector_size(32), aligned(8), may_alias));
typedef uint64_t one_word;

/* Runs STEP(type) at each i below `count`, where the type says how many words it takes. Four
 * at a time also hide the latency of an in-order core. */
#define BY_VECTORS(i, count, STEP)                                                                 \
    do {                                                                                           \
        for (; (i) + 4 <= (count); (i) += 4) {                                                     \
            STEP(four_words);                                                                      \
        }                                                                                          \
        if ((i) + 2 <= (count)) {                                                                  \
            STEP(two_words);                                                                       \
            (i) += 2;                                                                              \
        }                                                                                          \
        if ((i) < (count)) {                                                                       \
            STEP(one_word);                                                                        \
            (i)++;                                                                                 \
        }                                                                                          \
    } while (0)

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define IN(type, at) (*(const type *)(at))
#define OUT(type, at) (*(type *)(at))
/* NOLINTEND(bugprone-macro-parentheses) */

/* r = a + b. `r` may be either. */
NCV_INLINE void add(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t count)
{
    size_t i = 0;
#define ADD(type) OUT(type, r + i) = IN(type, a + i) ^ IN(type, b + i)
    BY_VECTORS(i, count, ADD);
#undef ADD
}

/* The same, for long arrays, without a copy of the loop in the caller. */
static NCV_NOINLINE __attribute__((unused)) void add_long(uint64_t *r, const uint64_t *a,
                                                          const uint64_t *b, size_t count)
{
    add(r, a, b, count);
}

#endif
