/* A key on a NIST binary curve, and what its users share. */
#ifndef PROVIDER_EC_KEY_H
#define PROVIDER_EC_KEY_H

#include "../provider.h"

#include <neoncurve/keyfile.h>

enum {
    SELECT_PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
    SELECT_PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY,
    SELECT_PAIR = OSSL_KEYMGMT_SELECT_KEYPAIR,
    SELECT_CURVE = OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS
};

/* All that a program can change in a key once it is made. It has no padding. */
typedef struct {
    uint8_t point[NCV_EC_MAX_POINT_SIZE]; /* Uncompressed; zero if it is absent or invalid. */
    bool uses_cofactor, is_compressed;
} prov_ec_public_part;

_Static_assert(sizeof(prov_ec_public_part) <= PROV_MAX_PUBLIC_PART, "stale.c must hold it");

/* It lives in OpenSSL's secure heap, if the program has one, and assignment copies it.
 *
 * A part may be present but invalid. Refusing it on import would only hand the key back to the
 * default provider, so it is refused when it is used. */
typedef struct {
    const prov_context *provider;
    const ncv_curve *curve; /* NULL in an empty key. */
    bool has_public, has_private;
    prov_ec_public_part visible;
    ncv_ec_public pub;
    ncv_ec_secret secret;
} prov_ec_key;

/* key.c. All that return int give 1, or queue an error and give 0. */

prov_ec_key *ncv_prov_ec_new(const prov_context *provider);
OSSL_FUNC_keymgmt_free_fn ncv_prov_ec_free;

/* The curve that a parameter names, which must be one of NIST's. */
int ncv_prov_ec_find_curve(const prov_context *provider, const ncv_curve **curve,
                           const OSSL_PARAM *name);

/* `pub` is NULL for a point that is invalid. */
void ncv_prov_ec_set_public(prov_ec_key *key, const ncv_ec_public *pub);

/* Takes the cofactor mode and the point format, if `params` has them. */
int ncv_prov_ec_set_options(prov_ec_key *key, const OSSL_PARAM params[]);

/* Whether the selected parts are present and valid. */
int ncv_prov_ec_check(const prov_ec_key *key, int selection);

/* Copies a key into an operation, which then needs no reference to it. */
int ncv_prov_ec_take(prov_ec_key *to, const prov_ec_key *key);

/* Which part a decoder or encoder is asked for: the private key if selected, or else the public. */
OSSL_FUNC_decoder_does_selection_fn ncv_prov_ec_selects_private, ncv_prov_ec_selects_public;

/* The longest DER signature. */
size_t ncv_prov_ec_signature_size(const ncv_curve *curve);

/* Replaces `*digest` with one of a fixed length, fetched by name. */
int ncv_prov_ec_fetch_digest(const prov_context *provider, EVP_MD **digest, const char *name,
                             const char *properties);

/* keygen.c */

OSSL_FUNC_keymgmt_gen_init_fn ncv_prov_ec_keygen_new;
OSSL_FUNC_keymgmt_gen_set_template_fn ncv_prov_ec_keygen_like;
OSSL_FUNC_keymgmt_gen_set_params_fn ncv_prov_ec_keygen_set;
OSSL_FUNC_keymgmt_gen_settable_params_fn ncv_prov_ec_keygen_settable;
OSSL_FUNC_keymgmt_gen_fn ncv_prov_ec_keygen;

/* nonce.c */

/* Writes r || s with the nonce of RFC 6979 under `digest`, which made `hashed`. */
int ncv_prov_ec_sign_deterministic(uint8_t *sig, size_t *len, const prov_ec_key *key,
                                   const EVP_MD *digest, const char *properties,
                                   const uint8_t *hashed, size_t hashed_len);

#endif
