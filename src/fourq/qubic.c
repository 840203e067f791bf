/* Qubic's seeds and identities. */
#include <neoncurve/schnorrq.h>

#include "base/bytes.h"
#include "base/ct.h"
#include "base/wipe.h"
#include "hash/kt128.h"
#include "hash/md.h"

/* An identity spells each 8-byte word of the key in base 26, lowest digit first, then a checksum.
 */
enum { LETTERS = 26, WORD_DIGITS = 14, CHECKSUM_DIGITS = 4, CHECKSUM_BITS = 18 };
enum { SEED_STACK = 1024 };

static void kt128(uint8_t *out, size_t len, const uint8_t *in, size_t in_len)
{
    ncv_kt128_ctx ctx;
    ncv_kt128_init(&ctx);
    ncv_kt128_update(&ctx, in, in_len);
    ncv_kt128_final(out, len, &ctx);
}

static NCV_NOINLINE bool hash_seed(uint8_t secret[32], const char *seed)
{
    uint8_t digits[NCV_QUBIC_SEED_LENGTH];
    ncv_mask all_letters = ~(ncv_mask)0;
    for (size_t i = 0; i < sizeof digits; i++) {
        digits[i] = (uint8_t)(seed[i] - 'a');
        all_letters &= ncv_mask_below(digits[i], LETTERS);
    }
    kt128(secret, NCV_SCHNORRQ_SECRET_SIZE, digits, sizeof digits);
    return ncv_declassify_mask(all_letters); /* The status tells whether it is a seed. */
}

ncv_status ncv_qubic_secret_from_seed(uint8_t secret[32], const char *seed, size_t len)
{
    if (len != NCV_QUBIC_SEED_LENGTH)
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    bool is_seed = hash_seed(secret, seed);
    ncv_wipe_traces(NCV_HASH_STACK + sizeof(ncv_kt128_ctx));
    if (is_seed)
        return NCV_OK;
    ncv_wipe(secret, NCV_SCHNORRQ_SECRET_SIZE);
    return NCV_ERR_SECRET_KEY;
}

static NCV_NOINLINE ncv_status draw_seed(char *seed, const ncv_rng *rng)
{
    /* A letter is the whole part of 26 times a fraction of 24 bits, so its bias is below 2^-19. */
    uint8_t random[3 * NCV_QUBIC_SEED_LENGTH + 1] = {0};
    ncv_status status = ncv_random(random, sizeof random - 1, rng);
    memset(seed, 0, NCV_QUBIC_SEED_LENGTH + 1);
    for (size_t i = 0; status == NCV_OK && i < NCV_QUBIC_SEED_LENGTH; i++)
        seed[i] = (char)('a' + ((ncv_load_le32(random + 3 * i) & 0xffffff) * LETTERS >> 24));
    return status;
}

ncv_status ncv_qubic_seed_generate(char seed[56], const ncv_rng *rng)
{
    NCV_FIXED_TIMING;
    ncv_status status = draw_seed(seed, rng);
    ncv_wipe_traces(SEED_STACK);
    return status;
}

/* Divides byte by byte: a 64-bit division would need a helper library on 32-bit machines. */
static void spell(char *out, size_t digits, uint64_t value, char a)
{
    uint8_t bytes[8];
    ncv_store_be64(bytes, value);
    for (size_t i = 0; i < digits; i++) {
        unsigned rest = 0;
        for (size_t j = 0; j < sizeof bytes; j++) {
            rest = rest << 8 | bytes[j];
            bytes[j] = (uint8_t)(rest / LETTERS);
            rest %= LETTERS;
        }
        out[i] = (char)(a + (char)rest);
    }
}

/* `a` is the first letter of the alphabet: capital or small. */
static void write_identity(char identity[61], const uint8_t pub[32], char a)
{
    uint8_t key[NCV_SCHNORRQ_PUBLIC_SIZE], checksum[4];
    memcpy(key, pub, sizeof key);
    kt128(checksum, sizeof checksum, key, sizeof key);
    for (size_t i = 0; i < 4; i++)
        spell(identity + WORD_DIGITS * i, WORD_DIGITS, ncv_load_le64(key + 8 * i), a);
    spell(identity + 4 * WORD_DIGITS, CHECKSUM_DIGITS,
          ncv_load_le32(checksum) & ((1U << CHECKSUM_BITS) - 1), a);
    identity[NCV_QUBIC_IDENTITY_LENGTH] = 0;
}

static ncv_status read_identity(uint8_t pub[32], const char *identity, size_t len, char a,
                                ncv_status refusal)
{
    if (len != NCV_QUBIC_IDENTITY_LENGTH)
        return NCV_ERR_LENGTH;
    uint8_t key[NCV_SCHNORRQ_PUBLIC_SIZE];
    for (size_t i = 0; i < 4; i++) {
        uint64_t word = 0;
        for (size_t j = WORD_DIGITS; j-- > 0;)
            word = word * LETTERS + (uint8_t)(identity[WORD_DIGITS * i + j] - a);
        ncv_store_le64(key + 8 * i, word);
    }

    /* Other characters, overflow and a wrong checksum all fail to come back. */
    char spelled[NCV_QUBIC_IDENTITY_LENGTH + 1];
    write_identity(spelled, key, a);
    if (memcmp(spelled, identity, len) != 0) {
        ncv_wipe(pub, sizeof key);
        return refusal;
    }
    memcpy(pub, key, sizeof key);
    return NCV_OK;
}

void ncv_qubic_identity_from_public(char identity[61], const uint8_t pub[32])
{
    write_identity(identity, pub, 'A');
}

void ncv_qubic_identity_from_digest(char identity[61], const uint8_t digest[32])
{
    write_identity(identity, digest, 'a');
}

ncv_status ncv_qubic_public_from_identity(uint8_t pub[32], const char *identity, size_t len)
{
    return read_identity(pub, identity, len, 'A', NCV_ERR_PUBLIC_KEY);
}

ncv_status ncv_qubic_digest_from_identity(uint8_t digest[32], const char *identity, size_t len)
{
    return read_identity(digest, identity, len, 'a', NCV_ERR_FORMAT);
}
