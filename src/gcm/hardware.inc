/* AES-GCM on AES and 64-bit carry-less instructions, over one architecture's `block` operations.
 *
 * Eight counter blocks go through AES while eight blocks of ciphertext are hashed, with three
 * products for each (Karatsuba) and one reduction for all.
 */
#include "gcm/field.h"

typedef aes_schedule cipher_key;

static void cipher_init(cipher_key *key, const uint8_t *bytes, size_t len)
{
    aes_expand(key, bytes, len, sub_word);
}

/* The rounds that all key sizes have before their last. */
enum { COMMON_ROUNDS = 9 };

NCV_INLINE void round_of(block *x, size_t count, const cipher_key *key, size_t round)
{
    const block k = load(key->key[round + FIRST_ROUND_KEY]);
    NCV_UNROLL
    for (size_t i = 0; i < count; i++)
        x[i] = aes_round(x[i], k);
}

/* The rounds that longer keys add before the last. */
NCV_INLINE void extra_rounds(block *x, size_t count, const cipher_key *key)
{
    for (size_t round = COMMON_ROUNDS; round + 1 < key->rounds; round += 2) {
        round_of(x, count, key, round);
        round_of(x, count, key, round + 1);
    }
}

NCV_INLINE void encrypt(block *x, size_t count, const cipher_key *key)
{
    NCV_UNROLL
    for (size_t i = 0; i < count; i++)
        x[i] = aes_begin(x[i], key);
    NCV_UNROLL
    for (size_t round = 0; round < COMMON_ROUNDS; round++)
        round_of(x, count, key, round);
    extra_rounds(x, count, key);
    NCV_UNROLL
    for (size_t i = 0; i < count; i++)
        x[i] = aes_end(x[i], key, zero());
}

NCV_INLINE void encrypt_block(uint8_t out[16], const cipher_key *key, const uint8_t in[16])
{
    block x = load(in);
    encrypt(&x, 1, key);
    store(out, x);
}

/* `lanes` blocks of key stream, and the mask beside them. */
NCV_INLINE void key_stream_of(size_t lanes, uint8_t *pad, uint8_t *mask, const cipher_key *key,
                              block j0, uint32_t first)
{
    block x[GCM_LANES + 1];
    block counter = counter_at(j0, first);
    NCV_UNROLL
    for (size_t i = 0; i < lanes; i++)
        x[i] = next_counter_block(&counter);
    x[lanes] = j0;
    encrypt(x, lanes + 1, key);
    NCV_UNROLL
    for (size_t i = 0; i < lanes; i++)
        store(pad + GCM_BLOCK * i, x[i]);
    if (mask)
        store(mask, x[lanes]);
}

NCV_INLINE void key_stream(uint8_t pad[GCM_BATCH], uint8_t *mask, const cipher_key *key,
                           const uint8_t j0[16], uint32_t first, size_t count)
{
    if (count > GCM_LANES / 2)
        key_stream_of(GCM_LANES, pad, mask, key, load(j0), first);
    else
        key_stream_of(GCM_LANES / 2, pad, mask, key, load(j0), first);
}

/* A batch, and the block of lengths that may follow it. */
enum { POWERS = GCM_LANES + 1 };

typedef struct {
    uint8_t power[POWERS][GCM_BLOCK]; /* z H^POWERS down to z H, as `mirror` leaves them */
    uint8_t folded[POWERS + 1][8];    /* the sum of each one's halves; the last is padding */
} hash_key;

/* Sums of Karatsuba's three products. */
typedef struct {
    block low, both, high;
} products;

NCV_INLINE void add_product(products *sum, block x, const hash_key *key, size_t index)
{
    const block h = load(key->power[index]);
    sum->low ^= multiply_low(x, h);
    sum->high ^= multiply_high(x, h);
    sum->both ^= multiply_first(x ^ swap(x), load(key->folded[index]));
}

/* Two blocks share the work of adding their halves. */
NCV_INLINE void add_two_products(products *sum, block a, block b, const hash_key *key, size_t index)
{
    const block g = load(key->power[index]), h = load(key->power[index + 1]);
    const block halves = firsts(a, b) ^ seconds(a, b), folded = load(key->folded[index]);
    sum->low = settle(sum->low ^ multiply_low(a, g) ^ multiply_low(b, h));
    sum->high = settle(sum->high ^ multiply_high(a, g) ^ multiply_high(b, h));
    sum->both =
        settle(sum->both ^ multiply_first(halves, folded) ^ multiply_second(halves, folded));
}

/* Divides by z^128: twice adds the multiple of F that clears the lowest word. */
NCV_INLINE block reduce(products p)
{
    const block taps = twice(GHASH_TAPS);
    const block middle = p.both ^ p.low ^ p.high ^ swap(p.low) ^ multiply_first(p.low, taps);
    return from_product(p.high ^ swap(middle) ^ multiply_first(middle, taps));
}

/* Adds the products of one pair in a batch. The first pair takes `y` along, so it should go last.
 */
NCV_INLINE void add_pair(products *sum, block y, const hash_key *key, const uint8_t *batch,
                         size_t pair)
{
    const block a = mirror(load(batch + 2 * GCM_BLOCK * pair));
    const block b = mirror(load(batch + 2 * GCM_BLOCK * pair + GCM_BLOCK));
    add_two_products(sum, a ^ (pair ? zero() : y), b, key, POWERS - GCM_LANES + 2 * pair);
}

static NCV_NOINLINE void hash_batches(uint8_t state[16], const hash_key *key, const uint8_t *blocks,
                                      size_t batches)
{
    block y = mirror(load(state));
    for (size_t i = 0; i < batches; i++) {
        products sum = {zero(), zero(), zero()};
        NCV_UNROLL
        for (size_t pair = 0; pair < GCM_LANES / 2; pair++)
            add_pair(&sum, y, key, blocks + GCM_BATCH * i, GCM_LANES / 2 - 1 - pair);
        y = reduce(sum);
    }
    store(state, mirror(y));
}

NCV_INLINE void hash(uint8_t y[16], const hash_key *key, const uint8_t *blocks, size_t count)
{
    if (count > POWERS) {
        const size_t batches = (count - 2) / GCM_LANES; /* leaves 2 to POWERS blocks */
        hash_batches(y, key, blocks, batches);
        blocks += GCM_BATCH * batches;
        count -= GCM_LANES * batches;
    }
    products sum = {zero(), zero(), zero()};
    add_product(&sum, mirror(load(blocks) ^ load(y)), key, POWERS - count);
    for (size_t i = 1; i < count; i++)
        add_product(&sum, mirror(load(blocks + GCM_BLOCK * i)), key, POWERS - count + i);
    store(y, mirror(reduce(sum)));
}

static void hash_init(hash_key *key, const uint8_t zh[16], size_t blocks)
{
    block power = mirror(load(zh));
    memset(key->folded, 0, sizeof key->folded);
    for (size_t n = 1; n <= POWERS && n <= blocks; n++) {
        if (n > 1) {
            products sum = {zero(), zero(), zero()};
            add_product(&sum, power, key, POWERS - 1);
            power = reduce(sum);
        }
        const block folded = power ^ swap(power);
        store(key->power[POWERS - n], power);
        memcpy(key->folded[POWERS - n], &folded, sizeof key->folded[0]);
    }
}

/* Encrypts batches >= 1 in counter mode, from the block `first`, while hashing as many from
 * `hashed`. A batch is hashed before its counterpart is stored. The including file defines it. */
static void interleave(uint8_t *out, const uint8_t *in, const uint8_t *hashed, size_t batches,
                       block first, uint8_t y[16], const cipher_key *cipher,
                       const hash_key *hasher);

static NCV_NOINLINE void bulk(uint8_t *out, gcm_state *state, const cipher_key *cipher,
                              const hash_key *hasher, const uint8_t *in, size_t batches,
                              gcm_direction direction)
{
    block counter = counter_at(load(state->j0), gcm_next_block(state));
    if (direction == GCM_DECRYPT) {
        interleave(out, in, in, batches, next_counter_block(&counter), state->y, cipher, hasher);
        return;
    }
    /* The hash must run one batch behind. */
    block x[GCM_LANES];
    NCV_UNROLL
    for (size_t i = 0; i < GCM_LANES; i++)
        x[i] = next_counter_block(&counter);
    encrypt(x, GCM_LANES, cipher);
    NCV_UNROLL
    for (size_t i = 0; i < GCM_LANES; i++)
        store(out + GCM_BLOCK * i, x[i] ^ load(in + GCM_BLOCK * i));
    if (batches > 1)
        interleave(out + GCM_BATCH, in + GCM_BATCH, out, batches - 1, next_counter_block(&counter),
                   state->y, cipher, hasher);
    hash_batches(state->y, hasher, out + GCM_BATCH * (batches - 1), 1);
}
