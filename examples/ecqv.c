/* Implicit certificates (ECQV, SEC 4) on sect283k1, built on the point interface.
 *
 * A certificate is a point P and a name. With e its hash, the holder's public key is e P + Q, where
 * Q is the authority's. An invalid point or scalar spoils all that is computed from it, so only
 * decoding and encoding need a check.
 */
#include <neoncurve/neoncurve.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint8_t point[37];
    char name[16];
} certificate;

static void require(ncv_status status)
{
    if (status != NCV_OK) {
        fprintf(stderr, "ecqv: %s\n", ncv_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void draw_pair(ncv_ec_scalar *secret, ncv_ec_point *point)
{
    uint8_t bytes[64]; /* So much wider than the order that reducing it leaves no usable bias. */
    require(ncv_random(bytes, sizeof bytes, NULL));
    require(ncv_ec_scalar_reduce(secret, ncv_curve_k283(), bytes, sizeof bytes));
    ncv_ec_mul_base(point, secret);
    ncv_wipe(bytes, sizeof bytes);
}

static void hash_certificate(ncv_ec_scalar *e, const certificate *cert)
{
    uint8_t digest[32];
    size_t len = sizeof digest;
    require(ncv_hash_digest(digest, &len, NCV_SHA256, (const uint8_t *)cert, sizeof *cert));
    require(ncv_ec_scalar_reduce(e, ncv_curve_k283(), digest, len));
}

/* r = e k + addend, where e is the certificate's hash. */
static void combine(ncv_ec_scalar *r, const certificate *cert, const ncv_ec_scalar *k,
                    const ncv_ec_scalar *addend)
{
    hash_certificate(r, cert);
    ncv_ec_scalar_mul(r, r, k);
    ncv_ec_scalar_add(r, r, addend);
}

/* The authority completes the certificate, and gives its contribution to the private key. */
static void issue(certificate *cert, ncv_ec_scalar *contribution, const ncv_ec_point *request,
                  const ncv_ec_scalar *authority)
{
    ncv_ec_scalar nonce;
    ncv_ec_point p;
    size_t len = sizeof cert->point;
    draw_pair(&nonce, &p);
    ncv_ec_point_add(&p, &p, request);
    require(ncv_ec_point_encode(cert->point, &len, &p, NCV_COMPRESSED));
    combine(contribution, cert, &nonce, authority);
    ncv_wipe(&nonce, sizeof nonce);
}

/* Anyone can do this. */
static void reconstruct(ncv_ec_point *key, const certificate *cert, const ncv_ec_point *authority)
{
    ncv_ec_scalar e;
    hash_certificate(&e, cert);
    require(ncv_ec_point_decode(key, ncv_curve_k283(), cert->point, sizeof cert->point));
    ncv_ec_mul(key, &e, key);
    ncv_ec_point_add(key, key, authority);
}

int main(void)
{
    struct {
        ncv_ec_scalar authority, request, holder;
    } secret;
    ncv_ec_scalar contribution;
    ncv_ec_point authority, request, reconstructed, holders;
    certificate cert = {.name = "meter 17"};

    draw_pair(&secret.authority, &authority);
    draw_pair(&secret.request, &request);
    issue(&cert, &contribution, &request, &secret.authority);
    combine(&secret.holder, &cert, &secret.request, &contribution);

    ncv_ec_mul_base(&holders, &secret.holder);
    ncv_wipe(&secret, sizeof secret);
    reconstruct(&reconstructed, &cert, &authority);
    int same = ncv_ec_point_equal(&reconstructed, &holders);
    printf("the reconstructed key %s the holder's\n", same ? "is" : "IS NOT");
    return !same;
}
