/* RFC 6979 nonces. With SHA-256 and an order of up to 256 bits, the first candidate takes 16
 * compressions and each further one 8. */
#include "hash/nonce.h"

#include "base/bytes.h"

/* K = HMAC(K, V || separator || seed), then V = HMAC(K, V). */
static void update(ncv_nonce *nonce, uint8_t separator, const ncv_span *seed, size_t count)
{
    const ncv_md *md = nonce->key.md;
    uint8_t key[NCV_HASH_MAX_SIZE];
    ncv_md_ctx ctx;
    ncv_hmac_begin(&ctx, &nonce->key);
    ncv_md_update(&ctx, nonce->value, md->digest_size);
    ncv_md_update(&ctx, &separator, 1);
    for (size_t i = 0; i < count; i++)
        ncv_md_update(&ctx, seed[i].at, seed[i].len);
    ncv_hmac_end(key, &ctx, &nonce->key);
    ncv_hmac_set_key(&nonce->key, md, key, md->digest_size);
    ncv_hmac_iterate(nonce->value, &nonce->key);
}

void ncv_nonce_init(ncv_nonce *nonce, const ncv_md *md, const ncv_span *seed, size_t count)
{
    nonce->key = (ncv_hmac_key){md, md->zero_key[0], md->zero_key[1]};
    nonce->used = 0;
    memset(nonce->value, 1, NCV_HASH_MAX_SIZE);
    ncv_hmac_pad(nonce->value, md);
    update(nonce, 0, seed, count);
    update(nonce, 1, seed, count);
}

void ncv_nonce_next(uint8_t *out, size_t len, ncv_nonce *nonce)
{
    const size_t size = nonce->key.md->digest_size;
    if (nonce->used)
        update(nonce, 0, NULL, 0);
    nonce->used = 1;
    for (size_t done = 0; done < len; done += size) {
        ncv_hmac_iterate(nonce->value, &nonce->key);
        memcpy(out + done, nonce->value, len - done < size ? len - done : size);
    }
}
