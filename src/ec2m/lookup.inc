/* Table lookups that read every entry (Camara et al., section 4.1). */

typedef uint32_t counter __attribute__((vector_size(16)));

typedef struct {
    counter remaining; /* entries before the wanted one, in every lane */
    ncv_mask negative;
} scan;

NCV_INLINE scan scan_start(int digit)
{
    uint32_t sign = ncv_barrier32(0 - ((uint32_t)digit >> 31));
    uint32_t index = ((uint32_t)digit ^ sign) >> 1; /* ~d = |d| - 1 for d < 0, and d is odd */
    return (scan){{index, index, index, index}, (uint64_t)sign << 32 | sign};
}

/* All ones at the wanted entry. Portable code must not compare, as that may become a branch. */
NCV_INLINE vec scan_next(scan *s)
{
    counter left = s->remaining;
    s->remaining -= 1;
    if (VEC_HAS_PRODUCTS && !VEC_FAST_PRODUCTS) {
        ncv_mask mask = ncv_mask_zero(left[0]);
        return (vec){mask, mask};
    }
    return (vec)(left == 0);
}

NCV_INLINE void negate_if(ncv_addend *r, ncv_mask mask)
{
    FE_EACH(i)
        r->s[i] ^= r->t[i] & mask;
}

/* Two coordinates at a time, which fit the registers. */
NCV_INLINE void lookup_pair(vec *r, vec *s, const vec *r_entries, const vec *s_entries,
                            unsigned count, scan position)
{
    fe first = {0}, second = {0};
    do {
        vec mask = scan_next(&position);
        FE_EACH(i)
            first[i] ^= (first[i] ^ r_entries[i]) & mask;
        FE_EACH(i)
            second[i] ^= (second[i] ^ s_entries[i]) & mask;
        r_entries += sizeof(ncv_addend) / sizeof(vec);
        s_entries += sizeof(ncv_addend) / sizeof(vec);
    } while (--count);
    fe_copy(r, first);
    fe_copy(s, second);
}

static void lookup(ncv_addend *r, const ncv_addend *table, unsigned count, int digit)
{
    scan position = scan_start(digit);
    lookup_pair(r->x, r->z, table->x, table->z, count, position);
    lookup_pair(r->s, r->t, table->s, table->t, count, position);
    negate_if(r, position.negative);
}

/* The element that starts at word `at` of a packed entry. */
NCV_INLINE void unpack(vec *r, const vec *entry, int at)
{
    FE_EACH(i) {
        int word = at + 2 * i;
        vec here = entry[word / 2];
        if (2 * i + 1 == FE_WORDS)
            r[i] = word % 2 ? vec_highs(here, VEC_ZERO) : vec_lows(here, VEC_ZERO);
        else
            r[i] = word % 2 ? vec_middle(here, entry[word / 2 + 1]) : here;
    }
}

NCV_INLINE void lookup_packed(ncv_addend *r, const vec *table, unsigned count, scan position,
                              int coordinates)
{
    const int vecs = (coordinates * FE_WORDS + 1) / 2;
    vec entry[(3 * FE_WORDS + 1) / 2] = {0};
    do {
        vec mask = scan_next(&position);
        NCV_UNROLL
        for (int i = 0; i < vecs; i++)
            entry[i] ^= table[i] & mask;
        table += vecs;
    } while (--count);
    unpack(r->x, entry, 0);
    unpack(r->s, entry, FE_WORDS);
    unpack(r->t, entry, coordinates == 3 ? 2 * FE_WORDS : 0);
}

static void lookup_fixed(ncv_addend *r, const vec *table, unsigned count, int digit,
                         const ncv_curve *curve)
{
    scan position = scan_start(digit);
    if (!FE_SHORT_B && curve->dense_b)
        lookup_packed(r, table, count, position, 3);
    else
        lookup_packed(r, table, count, position, 2);
    negate_if(r, position.negative);
}
