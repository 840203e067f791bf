/* Fixed-base multiplication by signed combs (Hamburg, "Fast and compact elliptic-curve
 * cryptography", 2012). public.c makes the digits.
 *
 * An `fe` may hold LANES independent values. Lane i then takes the rows that are i modulo LANES,
 * so that one pass over a comb's table serves every lane.
 *
 * The including file defines LANES, the field, point_add, and
 *   scan(entries, comb, digits)  entries[i] = the entry of `comb` that digits[i] indexes
 *   fe_from_lanes(r, w, stride)  lane i of r = the words at w + i * stride
 */

/* Negates a table entry if the digit says so, and removes the offset of its third element. */
static inline void apply_sign(uint64_t entry[COMB_WORDS], unsigned digit)
{
    const ncv_mask negative = ncv_mask_bit(digit >> COMB_SIGN_BIT);
    NCV_UNROLL
    for (unsigned i = 0; i < 4; i++) {
        const uint64_t change = negative & (entry[i] ^ entry[4 + i]);
        entry[i] ^= change;
        entry[4 + i] ^= change;
        entry[8 + i] ^= negative >> (i == 3);
    }
    entry[8] -= COMB_OFFSET;
}

/* p += q for any two points, the same one included: 9M. */
static void point_add_projective(point *p, const point *q)
{
    addend a;
    fe z;
    fe_from_lanes(&a.dxy, ncv_x25519_twice_d, 0);
    fe_mul(&z, &a.dxy, &q->t.loose);
    a.dxy = z.loose;
    fe_add(&a.plus, &q->z, &q->z); /* the scale is 2Z */
    fe_mul(&z, &a.plus, &p->z.loose);
    fe_add(&a.plus, &q->y, &q->x);
    fe_sub(&a.minus, &q->y, &q->x);
    point_add(p, &a, &z);
}

/* Adds one entry of every comb to each lane. */
static void add_rows(point *p, const comb_digits *digits, unsigned row)
{
    for (unsigned comb = 0; comb < COMB_COUNT; comb++) {
        const uint8_t *digit = &digits->at[comb][row];
        uint64_t entries[LANES][COMB_WORDS];
        scan(entries, ncv_x25519_combs[comb], digit);
        for (unsigned lane = 0; lane < LANES; lane++)
            apply_sign(entries[lane], digit[lane]);

        addend a;
        fe_from_lanes(&a.plus, &entries[0][0], COMB_WORDS);
        fe_from_lanes(&a.minus, &entries[0][4], COMB_WORDS);
        fe_from_lanes(&a.dxy, &entries[0][8], COMB_WORDS);
        point_add(p, &a, &p->z);
    }
}

/* The sum of 2^i times lane i of p is the multiple that the digits stand for. */
static void add_combs(point *p, const comb_digits *digits)
{
    static const uint64_t one[4] = {1};
    memset(p, 0, sizeof *p);
    fe_from_lanes(&p->y.loose, one, 0);
    p->z = p->y;
    for (unsigned row = COMB_ROWS - LANES; row > 0; row -= LANES) {
        add_rows(p, digits, row);
        for (unsigned i = 0; i < LANES; i++)
            point_add_projective(p, p);
    }
    add_rows(p, digits, 0);
}

/* The Montgomery u-coordinate is (Z + Y) / (Z - Y); this leaves that fraction as X / Y. */
static void to_montgomery(point *p)
{
    fe_loose sum;
    fe_loose difference;
    fe_add(&sum, &p->z, &p->y);
    fe_sub(&difference, &p->z, &p->y);
    fe_mul(&p->x, &sum, &p->z.loose); /* a common factor, only to carry both */
    fe_mul(&p->y, &difference, &p->z.loose);
}
