/* An X25519 key, made by key.c for its generation (keygen.c), management (manager.c) and use
 * (exchange.c). */
#ifndef PROVIDER_X25519_KEY_H
#define PROVIDER_X25519_KEY_H

#include "../provider.h"

#include <neoncurve/x25519.h>

/* It lives in OpenSSL's secure heap, if the program has one. A private key always comes with its
 * public key. */
typedef struct {
    const prov_context *provider;
    bool has_public, has_private;
    uint8_t pub[NCV_X25519_SIZE], secret[NCV_X25519_SIZE];
} prov_key;

prov_key *ncv_prov_key_new(const prov_context *provider);
OSSL_FUNC_keymgmt_free_fn ncv_prov_key_free;

/* Computes the public key of `key->secret`, and marks both as present. */
int ncv_prov_key_complete(prov_key *key);

OSSL_FUNC_keymgmt_gen_init_fn ncv_prov_keygen_new;
OSSL_FUNC_keymgmt_gen_set_params_fn ncv_prov_keygen_set;
OSSL_FUNC_keymgmt_gen_settable_params_fn ncv_prov_keygen_settable;
OSSL_FUNC_keymgmt_gen_fn ncv_prov_keygen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ncv_prov_keygen_free;

#endif
