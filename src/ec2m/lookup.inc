/* Packed tables, and lookups that read every entry (Camara et al., section 4.1).
 * An entry is the first 2, 3 or 4 of (X, S, T, Z), word after word, padded to whole vectors. */

enum {
    MAX_ENTRY_VECS = 2 * FE_WORDS,
    WIDES_IN_PASS = 10, /* as many as stay in registers */
};

typedef uint32_t counter __attribute__((vector_size(sizeof(vec_wide))));

/* All ones if `remaining` is 0. Portable code must not compare, as that may become a branch. */
NCV_INLINE vec_wide is_wanted(counter remaining)
{
    if (VEC_HAS_PRODUCTS && !VEC_FAST_PRODUCTS)
        return (vec_wide){0} | ncv_mask_zero(remaining[0]);
    return (vec_wide)(remaining == 0);
}

/* Copies `wides` wide vectors from the start of entry `index`. */
NCV_INLINE void scan(vec *r, int wides, const vec *table, int stride, unsigned count,
                     uint32_t index)
{
    vec_wide kept[WIDES_IN_PASS];
    counter remaining = (counter){0} + index;
    NCV_UNROLL
    for (int i = 0; i < wides; i++)
        kept[i] = (vec_wide){0};
    do {
        vec_wide mask = is_wanted(remaining);
        NCV_UNROLL
        for (int i = 0; i < wides; i++)
            vec_keep(&kept[i], (const vec_wide *)table + i, &mask);
        remaining -= 1;
        table += stride;
    } while (--count);
    NCV_UNROLL
    for (int i = 0; i < wides; i++)
        ((vec_wide *)r)[i] = kept[i];
}

/* The element that starts at word `at` of an entry. */
NCV_INLINE void unpack(vec *r, const vec *entry, int at)
{
    FE_EACH(i) {
        int word = at + 2 * i;
        vec here = entry[word / 2];
        if (2 * i + 1 == FE_WORDS)
            r[i] = word % 2 ? vec_highs(here, VEC_ZERO) : vec_low_only(here);
        else
            r[i] = word % 2 ? vec_middle(here, entry[word / 2 + 1]) : here;
    }
}

/* The last wide vector of an entry may reach one vector past it, so tables end with a spare one. */
NCV_INLINE void lookup_entry(ncv_addend *r, const vec *table, unsigned count, int digit,
                             int coordinates)
{
    const int stride = (coordinates * FE_WORDS + 1) / 2;
    const int wides = (stride + VECS_IN_WIDE - 1) / VECS_IN_WIDE;
    uint32_t sign = ncv_barrier32(0 - ((uint32_t)digit >> 31));
    uint32_t index = ((uint32_t)digit ^ sign) >> 1; /* ~d = |d| - 1 for d < 0, and d is odd */

    vec entry[MAX_ENTRY_VECS];
    NCV_UNROLL
    for (int done = 0; done < wides; done += WIDES_IN_PASS)
        scan(entry + done * VECS_IN_WIDE,
             wides - done < WIDES_IN_PASS ? wides - done : WIDES_IN_PASS,
             table + done * VECS_IN_WIDE, stride, count, index);

    unpack(r->x, entry, 0);
    unpack(r->s, entry, FE_WORDS);
    unpack(r->t, entry, coordinates > 2 ? 2 * FE_WORDS : 0);
    if (coordinates > 3)
        unpack(r->z, entry, 3 * FE_WORDS);
    FE_EACH(i)
        r->s[i] ^= r->t[i] & ((uint64_t)sign << 32 | sign);
}

static void lookup(ncv_addend *r, const vec *table, unsigned count, int digit)
{
    lookup_entry(r, table, count, digit, 4);
}

static void lookup_fixed(ncv_addend *r, const vec *table, unsigned count, int digit,
                         const ncv_curve *curve)
{
    if (!FE_SHORT_B && curve->dense_b)
        lookup_entry(r, table, count, digit, 3);
    else
        lookup_entry(r, table, count, digit, 2);
}

/* Two elements fill FE_WORDS vectors. */
NCV_INLINE void pack_pair(vec *r, const vec *a, const vec *b)
{
    FE_EACH(i) {
        if (FE_WORDS % 2 == 0) {
            r[i] = a[i];
            r[FE_VECS + i] = b[i];
        } else if (i + 1 < FE_VECS) {
            r[i] = a[i];
            r[FE_VECS + i] = vec_middle(b[i], b[i + 1]);
        } else {
            r[i] = vec_lows(a[i], b[0]);
        }
    }
}

static void pack(vec *entry, const ncv_addend *p)
{
    pack_pair(entry, p->x, p->s);
    pack_pair(entry + FE_WORDS, p->t, p->z);
}
