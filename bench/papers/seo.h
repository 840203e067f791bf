/* The listings of Seo et al., corrected, for AArch64 with the crypto extension. */
#ifndef BENCH_SEO_H
#define BENCH_SEO_H

#include <stdint.h>

typedef void seo_product(uint64_t *r, const uint64_t *a, const uint64_t *b);

/* Algorithms 1, 4, 2, 5 and 3: carry-less products of operands of that many bits. */
seo_product seo_mul128, seo_mul192, seo_mul256, seo_mul384, seo_mul512;

/* The same by the methods that the paper rejects. */
seo_product seo_karatsuba128, seo_karatsuba192, seo_ordinary256;

/* Algorithms 2 and 6: the product in GF(2^251) of elements below z^251. */
seo_product seo_f251_mul;

#endif
