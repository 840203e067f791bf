/* Agreement with OpenSSL and libsodium on seeded inputs. extra.cmake says which are at hand. */
#include <neoncurve/x25519.h>

#include "harness/harness.h"

/* Both return whether they succeeded. */
typedef struct {
    bool (*public_key)(uint8_t pub[32], const uint8_t secret[32]);
    bool (*agree)(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32]);
} library;

/* A quarter of the peers' keys are near 0, p or 2^256, where small orders and wrap-arounds lie. */
static void draw_peer(uint8_t peer[32], unsigned round)
{
    test_random_bytes(peer, 32);
    if (round % 4)
        return;
    const bool high = peer[1] & 1;
    const uint8_t top_bit = peer[2] & 0x80;
    memset(peer + 1, high ? 0xff : 0, 31);
    peer[0] = high ? 0xe8 + peer[0] % 24 : peer[0] % 8;
    peer[31] ^= top_bit;
}

__attribute__((unused)) static void compare_with(library other)
{
    unsigned refusals = 0;
    for (unsigned round = 0; round < (test_full() ? 50000 : 1000); round++) {
        uint8_t secret[32];
        uint8_t peer[32];
        uint8_t ours[32];
        uint8_t theirs[32];
        test_note("round %u", round);
        test_random_bytes(secret, sizeof secret);
        CHECK_OK(ncv_x25519_public(ours, secret));
        CHECK(other.public_key(theirs, secret));
        CHECK_BYTES(ours, theirs, 32);

        draw_peer(peer, round);
        const bool accepted = other.agree(theirs, secret, peer);
        CHECK_STATUS(ncv_x25519(ours, secret, peer), accepted ? NCV_OK : NCV_ERR_PUBLIC_KEY);
        if (accepted)
            CHECK_BYTES(ours, theirs, 32);
        refusals += !accepted;
    }
    CHECK(refusals > 0);
}

#ifdef HAVE_OPENSSL
#include <openssl/evp.h>

static bool openssl_public(uint8_t pub[32], const uint8_t secret[32])
{
    size_t len = 32;
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, secret, 32);
    const bool done = EVP_PKEY_get_raw_public_key(key, pub, &len) == 1;
    EVP_PKEY_free(key);
    return done;
}

static bool openssl_agree(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32])
{
    size_t len = 32;
    EVP_PKEY *ours = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, secret, 32);
    EVP_PKEY *theirs = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, NULL, peer, 32);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(ours, NULL);
    CHECK(EVP_PKEY_derive_init(context) == 1 && EVP_PKEY_derive_set_peer(context, theirs) == 1);
    const bool done = EVP_PKEY_derive(context, shared, &len) == 1;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(theirs);
    EVP_PKEY_free(ours);
    return done;
}
#endif

#ifdef HAVE_SODIUM
#include <sodium.h>

static bool sodium_public(uint8_t pub[32], const uint8_t secret[32])
{
    return crypto_scalarmult_base(pub, secret) == 0;
}

static bool sodium_agree(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32])
{
    return crypto_scalarmult(shared, secret, peer) == 0;
}
#endif

TEST(openssl_gives_the_same_keys_and_refusals)
{
#ifdef HAVE_OPENSSL
    compare_with((library){openssl_public, openssl_agree});
#else
    test_skip("OpenSSL was not found for this target");
#endif
}

TEST(libsodium_gives_the_same_keys_and_refusals)
{
#ifdef HAVE_SODIUM
    CHECK(sodium_init() >= 0);
    compare_with((library){sodium_public, sodium_agree});
#else
    test_skip("libsodium was not found for this target");
#endif
}
