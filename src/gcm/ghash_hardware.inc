/* GHASH on 64-bit carry-less products: three for each block (Karatsuba), and one reduction for a
 * batch. It needs vector.h, and gives what mode.inc asks of a hash. */
#include "gcm/field.h"
#include "gcm/vector.h"

/* A batch, and the block of lengths that may follow it. */
enum { POWERS = LANES * WIDTH + 1 };

typedef struct {
    uint8_t element[GCM_BLOCK * POWERS]; /* z H^POWERS down to z H, as `mirror` leaves them */
    uint8_t folded[GCM_BLOCK * POWERS];  /* the sum of each one's words; that of one a vector on */
} hash_key;

/* Where a run of `count` blocks finds its first power. The other functions read on from there. */
NCV_INLINE const uint8_t *powers_for(const hash_key *key, size_t count)
{
    return (const uint8_t *)key + GCM_BLOCK * (POWERS - count);
}

enum { FOLDED = offsetof(hash_key, folded) };

/* Sums of Karatsuba's three products. */
typedef struct {
    vector low, both, high;
} products;

/* Powers are settled in registers: on Zen, a product is slower with an operand in memory. */
NCV_INLINE void add_low_and_high(products *sum, vector x, vector power)
{
    power = settle(power);
    sum->low = by_now(sum->low ^ multiply_low(x, power));
    sum->high = by_now(sum->high ^ multiply_high(x, power));
}

/* Only the first block of x counts. */
NCV_INLINE void add_block(products *sum, vector x, const uint8_t *power)
{
    add_low_and_high(sum, x, load_block(power));
    sum->both ^= multiply_first(x ^ swap(x), settle(load_block(power + FOLDED)));
}

/* Two vectors share the work of adding their words. */
NCV_INLINE void add_pair(products *sum, vector a, vector b, const uint8_t *power)
{
    add_low_and_high(sum, a, load(power));
    const vector words = by_now(firsts(a, b) ^ seconds(a, b));
    add_low_and_high(sum, b, load(power + VECTOR));
    const vector folded = settle(load(power + FOLDED));
    sum->both = by_now(sum->both ^ multiply_first(words, folded));
    sum->both = by_now(sum->both ^ multiply_second(words, folded));
}

/* Divides by z^128: twice adds the multiple of F that clears the lowest word. */
NCV_INLINE vector reduce(products p)
{
    const vector taps = settle(repeat(GHASH_TAPS));
    const vector middle = p.both ^ p.low ^ p.high ^ swap(p.low) ^ multiply_first(p.low, taps);
    return sum_of_blocks(from_product(p.high ^ swap(middle) ^ multiply_first(middle, taps)));
}

/* Adds one pair of a batch. The first takes `y` along. */
NCV_INLINE void add_pair_of_batch(products *sum, vector y, const hash_key *key, vector a, vector b,
                                  size_t pair)
{
    const uint8_t *power = powers_for(key, BATCH / GCM_BLOCK) + 2 * VECTOR * pair;
    add_pair(sum, mirror(a) ^ (pair ? zero() : y), mirror(b), power);
}

NCV_INLINE vector hash_batch(vector y, const hash_key *key, const uint8_t batch[BATCH])
{
    products sum = {zero(), zero(), zero()};
    NCV_UNROLL
    for (size_t i = 1; i <= LANES / 2; i++) { /* y is the last to be ready */
        const size_t pair = LANES / 2 - i;
        const uint8_t *in = batch + 2 * VECTOR * pair;
        add_pair_of_batch(&sum, y, key, load(in), load(in + VECTOR), pair);
    }
    return reduce(sum);
}

static NCV_NOINLINE size_t hash_bytes(uint8_t y[16], const hash_key *key, const uint8_t *data,
                                      size_t len)
{
    vector so_far = mirror(load_block(y));
    for (; len >= BATCH; data += BATCH, len -= BATCH)
        so_far = hash_batch(so_far, key, data);
    if (len) {
        products sum = {zero(), zero(), zero()};
        const uint8_t *power = powers_for(key, (len + GCM_BLOCK - 1) / GCM_BLOCK);
        for (; len >= GCM_BLOCK; data += GCM_BLOCK, power += GCM_BLOCK, len -= GCM_BLOCK) {
            add_block(&sum, mirror(load_block(data)) ^ so_far, power);
            so_far = zero();
        }
        if (len)
            add_block(&sum, mirror(load_bytes(data, len)) ^ so_far, power);
        so_far = reduce(sum);
    }
    store_block(y, mirror(so_far));
    return HASH_STACK;
}

static void hash_init(hash_key *key, const uint8_t zh[16], size_t blocks)
{
    for (size_t n = 1; n <= POWERS && n <= blocks; n++) {
        vector power = mirror(load_block(zh));
        if (n > 1) { /* from two halves, so that several products are in flight */
            products sum = {zero(), zero(), zero()};
            add_block(&sum, load_block(powers_for(key, n / 2)), powers_for(key, n - n / 2));
            power = reduce(sum);
        }
        const vector lower = n > WIDTH ? load_block(powers_for(key, n - WIDTH)) : zero();
        store_block(key->element + GCM_BLOCK * (POWERS - n), power);
        store_block(key->folded + GCM_BLOCK * (POWERS - n),
                    firsts(power, lower) ^ seconds(power, lower));
    }
}
