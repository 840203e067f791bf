/* Repeated squaring of three elements at once, one in each of three lanes of AVX2's four.
 * Vector i holds word i of each, so the reduction of mul.inc takes only shifts within lanes.
 *
 * Needs: mul.inc and AVX2's vec.h, as in fe.h, which alone includes it.
 * Gives: fe_sqr_three.
 */
#if !defined(NCV_GF2M_FE_H) || !defined(VEC_SPREAD_NIBBLES)
#error "include fe.h instead"
#endif

/* Squares the low and the high 32 bits of each lane, by spreading nibbles as vec_sqr does. */
NCV_INLINE void wide_sqr(vec_wide *low, vec_wide *high, vec_wide a)
{
    const vec_wide spread = {VEC_SPREAD_NIBBLES, VEC_SPREAD_NIBBLES};
    const uint64_t nibbles = 0x0f0f0f0f0f0f0f0f;
    a = (vec_wide)_mm256_shuffle_epi32((__m256i)a, _MM_SHUFFLE(3, 1, 2, 0));
    __m256i even = _mm256_shuffle_epi8((__m256i)spread, (__m256i)(a & nibbles));
    __m256i odd = _mm256_shuffle_epi8((__m256i)spread, (__m256i)(a >> 4 & nibbles));
    *low = (vec_wide)_mm256_unpacklo_epi8(even, odd);
    *high = (vec_wide)_mm256_unpackhi_epi8(even, odd);
}

/* word += v FOLD */
NCV_INLINE void wide_fold(vec_wide *word, vec_wide v)
{
    if (FE_BITS == 283) { /* FOLD = z^37 (1 + z^5)(1 + z^7) */
        vec_wide low = v ^ v << 5, high = v ^ v >> 5;
        word[0] ^= (low ^ low << 7) << 37;
        word[1] ^= (high ^ high >> 7) >> (64 - 37 - 12);
        return;
    }
    FOLD_BY_SHIFTS(word, v);
}

/* times >= 1 */
NCV_INLINE void fe_sqr_three(vec *a, vec *b, vec *c, unsigned times)
{
    vec_wide word[2 * FE_WORDS];
    FE_EACH(i) {
        __m256i outer = _mm256_set_m128i((__m128i)c[i], (__m128i)a[i]);
        __m256i inner = _mm256_zextsi128_si256((__m128i)b[i]);
        word[2 * i] = (vec_wide)_mm256_unpacklo_epi64(outer, inner);
        word[2 * i + 1] = (vec_wide)_mm256_unpackhi_epi64(outer, inner);
    }
    do {
        NCV_UNROLL
        for (int i = FE_WORDS - 1; i >= 0; i--)
            wide_sqr(&word[2 * i], &word[2 * i + 1], word[i]);
        NCV_UNROLL
        for (int i = FE_WORDS - 1; i >= 0; i--)
            wide_fold(word + i, word[FE_WORDS + i]);
    } while (--times);
    word[FE_WORDS] = (vec_wide){0};
    FE_EACH(i) {
        __m256i outer = _mm256_unpacklo_epi64((__m256i)word[2 * i], (__m256i)word[2 * i + 1]);
        __m256i inner = _mm256_unpackhi_epi64((__m256i)word[2 * i], (__m256i)word[2 * i + 1]);
        a[i] = (vec)_mm256_castsi256_si128(outer);
        b[i] = (vec)_mm256_castsi256_si128(inner);
        c[i] = (vec)_mm256_extracti128_si256(outer, 1);
    }
}
