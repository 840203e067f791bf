/* Making and freeing an X25519 key. */
#include "key.h"

prov_key *ncv_prov_key_new(const prov_context *provider)
{
    prov_key *key = ncv_prov_allocated(provider, OPENSSL_secure_zalloc(sizeof *key));
    if (key)
        key->provider = provider;
    return key;
}

void ncv_prov_key_free(void *object)
{
    prov_key *key = object;
    if (key)
        ncv_prov_key_dropped(key->pub, sizeof key->pub);
    OPENSSL_secure_clear_free(key, sizeof(prov_key));
}

int ncv_prov_key_complete(prov_key *key)
{
    key->has_public = key->has_private = ncv_x25519_public(key->pub, key->secret) == NCV_OK;
    return key->has_public || PROV_FAIL(key->provider, PROV_BAD_KEY, "no public key results");
}
