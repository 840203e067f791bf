/* What ECDSA and EC-SDSA share: argument checks, and the nonces of RFC 6979. */
#ifndef NCV_EC2M_SIGNING_H
#define NCV_EC2M_SIGNING_H

#include "ec2m/keys.h"
#include "hash/nonce.h"

enum { NCV_HEDGE_SIZE = 32, NCV_MAX_EXTRA = 4 };

/* One request for a signature. */
typedef struct {
    const ncv_scalar_data *key;
    const ncv_md *md;
    ncv_span input; /* a message or a digest */
    ncv_span hedge; /* empty for a deterministic signature */
} ncv_signing;

/* How one scheme signs. `run` leaves its secrets on the stack. */
typedef struct {
    bool r_is_digest; /* EC-SDSA, which also refuses SHA-1 */
    ncv_status (*run)(uint8_t *sig, const ncv_signing *request);
} ncv_ec_scheme;

/* NULL if the scheme does not take this hash. */
const ncv_md *ncv_ec_scheme_hash(const ncv_ec_scheme *scheme, ncv_hash hash);

/* The whole of a public signing call. `rng` counts only if `hedged`. */
ncv_status ncv_ec_sign(uint8_t *sig, size_t *len, const ncv_ec_scheme *scheme,
                       const ncv_ec_secret *secret, ncv_hash hash, ncv_span input, bool hedged,
                       const ncv_rng *rng);

/* e = bits2int(digest) mod n */
void ncv_ec_digest_scalar(uint64_t *e, const uint8_t *digest, size_t len, const ncv_curve *curve);

/* Seeds the generator with the key, e, `count` <= NCV_MAX_EXTRA further pieces and the hedge. */
void ncv_ec_nonce_init(ncv_nonce *nonce, const ncv_signing *request, const uint64_t *e,
                       const ncv_span *extra, size_t count);

/* The next candidate in [1, n - 1]. */
void ncv_ec_nonce_next(uint64_t *k, ncv_nonce *nonce, const ncv_curve *curve);

/* Writes r || s, unless one of them would be 0. Tests use it for vectors that give the nonce. */
bool ncv_ecdsa_sign_with_nonce(uint8_t *sig, const ncv_scalar_data *key, const uint64_t *e,
                               const uint64_t *k);

#endif
