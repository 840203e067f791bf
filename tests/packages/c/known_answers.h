/* Checks of an installed library, in the C that is also C++ and needs no C library. */
#ifndef KNOWN_ANSWERS_H
#define KNOWN_ANSWERS_H

#include <neoncurve/neoncurve.h>

static inline uint8_t hex_byte(const char *hex)
{
    int value = 0;
    for (int i = 0; i < 2; i++)
        value = 16 * value + (hex[i] <= '9' ? hex[i] - '0' : hex[i] - 'a' + 10);
    return (uint8_t)value;
}

static inline const uint8_t *decode(uint8_t *out, const char *hex)
{
    for (size_t i = 0; hex[2 * i]; i++)
        out[i] = hex_byte(hex + 2 * i);
    return out;
}

static inline int equals(const uint8_t *bytes, size_t len, const char *hex)
{
    for (; len && *hex && *bytes == hex_byte(hex); len--, hex += 2)
        bytes++;
    return !len && !*hex;
}

/* RFC 7748, section 6.1. */
static inline int x25519_works(void)
{
    uint8_t secret[32], peer[32], shared[32];
    decode(secret, "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
    decode(peer, "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f");
    return ncv_x25519(shared, secret, peer) == NCV_OK &&
           equals(shared, 32, "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742") &&
           ncv_x25519_public(peer, secret) == NCV_OK &&
           equals(peer, 32, "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
}

/* RFC 6979, A.2.8, and a secret from tools/oracle that starts with a zero byte. */
static inline int k163_works(void)
{
    const ncv_curve *curve = ncv_curve_k163();
    const uint8_t *message = (const uint8_t *)"sample";
    uint8_t scalar[21], point[22], sig[42], shared[21];
    size_t sig_len = sizeof sig, shared_len = sizeof shared;
    ncv_ec_secret key;
    ncv_ec_public pub, peer;
    decode(scalar, "009a4d6792295a7f730fc3f2b49cbc0f62e862272f");
    decode(point, "0302acfcfcc9a2af8e3f2828024f820033db20f69520");
    return ncv_ec_secret_import(&key, curve, scalar, sizeof scalar) == NCV_OK &&
           ncv_ecdsa_sign(sig, &sig_len, &key, NCV_SHA256, message, 6) == NCV_OK &&
           equals(sig + 21, 21, "01313a2e03f5412ddb296a22e2c455335545672d9f") &&
           ncv_ec_public_from_secret(&pub, &key) == NCV_OK &&
           ncv_ecdsa_verify(&pub, NCV_SHA256, message, 6, sig, sig_len) == NCV_OK &&
           ncv_ec_public_import(&peer, curve, point, sizeof point) == NCV_OK &&
           ncv_ecdh(shared, &shared_len, &key, &peer) == NCV_OK &&
           equals(shared, shared_len, "0021cc989a0ac61ad7c94c9cc68f83133a28d4322e");
}

/* From FourQlib. */
static inline int fourq_works(void)
{
    uint8_t secret[32], peer[32], shared[32];
    decode(secret, "fe6d4b72fbb93ebf8e0c712e291f6b5638948b02fd04169ad425bc7ce34a0a80");
    decode(peer, "434ee2187c6b9b0dd84f6c880b8a70368ccdf1c13a315b8f9731ee744427d662");
    return ncv_fourq_dh(shared, secret, peer, 32) == NCV_OK &&
           equals(shared, 32, "e085c59dd22c118d33dd6b3fc8fcfb697802b86394237da41bb7a56eccb17326") &&
           ncv_fourq_dh_public(peer, 32, secret) == NCV_OK &&
           equals(peer, 32, "d354c17d057511f46e1a9a3f6dec3273b459281924acd7ed43eaeaee99460a67");
}

/* Test case 2 of the GCM specification. */
static inline int gcm_works(void)
{
    static const uint8_t ZEROS[16] = {0};
    uint8_t text[16], tag[16];
    ncv_gcm_key key;
    return ncv_gcm_key_init(&key, ZEROS, 16) == NCV_OK &&
           ncv_gcm_seal(text, tag, 16, &key, ZEROS, 12, NULL, 0, ZEROS, 16) == NCV_OK &&
           equals(tag, 16, "ab6e47d42cec13bdf53a67b21257bddf") &&
           ncv_gcm_open(text, &key, ZEROS, 12, NULL, 0, text, 16, tag, 16) == NCV_OK;
}

#ifndef CHECKS
#define CHECKS (x25519_works() && k163_works() && fourq_works() && gcm_works())
#endif

#endif
