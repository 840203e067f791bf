/* Zigbee Smart Energy's certificate-based key establishment, in both of its suites.
 *
 * An authority gives two devices implicit certificates (ECQV). They exchange those and an ephemeral
 * point each, agree a secret by ECMQV, and prove to each other that they hold it.
 */
#include <neoncurve/neoncurve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS = 8, KEY = 16, MAX_POINT = 37, MAX_CERTIFICATE = 74 };

/* A certificate's other fields, such as its issuer and its dates, stay zero here. */
typedef struct {
    const char *curve;
    size_t certificate_size, point_size, point_at, subject_at;
} suite;

static const suite SUITES[] = {{"sect163k1", 48, 22, 0, 22}, {"sect283k1", 74, 37, 37, 28}};

/* What a device sends. */
typedef struct {
    uint8_t certificate[MAX_CERTIFICATE], ephemeral[MAX_POINT];
} hello;

typedef struct {
    ncv_ec_secret secret, ephemeral;
    uint8_t mac_key[KEY], link_key[KEY];
    hello sent;
} device;

static void require(ncv_status status)
{
    if (status != NCV_OK) {
        fprintf(stderr, "zigbee: %s\n", ncv_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void hash_certificate(uint8_t digest[KEY], const suite *s, const uint8_t *certificate)
{
    size_t len = KEY;
    require(ncv_hash_digest(digest, &len, NCV_AES_MMO, certificate, s->certificate_size));
}

/* The factory */

static void draw_pair(ncv_ec_scalar *secret, ncv_ec_point *point, const suite *s)
{
    uint8_t bytes[64]; /* So much wider than the order that reducing it leaves no usable bias. */
    require(ncv_random(bytes, sizeof bytes, NULL));
    require(ncv_ec_scalar_reduce(secret, ncv_curve_by_name(s->curve), bytes, sizeof bytes));
    ncv_ec_mul_base(point, secret);
    ncv_wipe(bytes, sizeof bytes);
}

/* r = e k + addend. The certificate's digest is shorter than the order, so e is all of it. */
static void combine(ncv_ec_scalar *r, const suite *s, const uint8_t *certificate,
                    const ncv_ec_scalar *k, const ncv_ec_scalar *addend)
{
    uint8_t digest[KEY];
    hash_certificate(digest, s, certificate);
    require(ncv_ec_scalar_reduce(r, ncv_curve_by_name(s->curve), digest, sizeof digest));
    ncv_ec_scalar_mul(r, r, k);
    ncv_ec_scalar_add(r, r, addend);
}

/* The authority completes the certificate, and gives its contribution to the private key. */
static void issue(uint8_t *certificate, ncv_ec_scalar *contribution, const suite *s,
                  const ncv_ec_point *request, const ncv_ec_scalar *authority)
{
    ncv_ec_scalar nonce;
    ncv_ec_point p;
    size_t len = s->point_size;
    draw_pair(&nonce, &p, s);
    ncv_ec_point_add(&p, &p, request);
    require(ncv_ec_point_encode(certificate + s->point_at, &len, &p, NCV_COMPRESSED));
    combine(contribution, s, certificate, &nonce, authority);
    ncv_wipe(&nonce, sizeof nonce);
}

static void enrol(device *self, const suite *s, uint8_t address, const ncv_ec_scalar *authority)
{
    struct {
        ncv_ec_scalar request, key;
        uint8_t bytes[NCV_EC_MAX_SCALAR_SIZE];
    } secret;
    ncv_ec_scalar contribution;
    ncv_ec_point request;
    size_t len = sizeof secret.bytes;
    memset(self, 0, sizeof *self);
    self->sent.certificate[s->subject_at + ADDRESS - 1] = address;
    draw_pair(&secret.request, &request, s);
    issue(self->sent.certificate, &contribution, s, &request, authority);
    combine(&secret.key, s, self->sent.certificate, &secret.request, &contribution);
    require(ncv_ec_scalar_encode(secret.bytes, &len, &secret.key));
    require(ncv_ec_secret_import(&self->secret, ncv_curve_by_name(s->curve), secret.bytes, len));
    ncv_wipe(&secret, sizeof secret);
}

/* Key establishment */

static void begin(device *self, const suite *s)
{
    ncv_ec_public pub;
    size_t len = s->point_size;
    require(ncv_ec_keygen(&pub, &self->ephemeral, ncv_curve_by_name(s->curve), NULL));
    require(ncv_ec_public_export(self->sent.ephemeral, &len, &pub, NCV_COMPRESSED));
}

/* A real device first checks the certificate's subject, issuer, dates and key usage. */
static void agree(device *self, const suite *s, const hello *got, const ncv_ec_public *authority)
{
    const ncv_curve *curve = ncv_curve_by_name(s->curve);
    ncv_ec_public peer, peer_ephemeral;
    uint8_t digest[KEY], z[NCV_EC_MAX_FIELD_SIZE], keys[2 * KEY];
    size_t len = sizeof z;
    hash_certificate(digest, s, got->certificate);
    require(ncv_ec_public_import(&peer, curve, got->certificate + s->point_at, s->point_size));
    require(ncv_ecqv_public(&peer, &peer, authority, digest, sizeof digest));
    require(ncv_ec_public_import(&peer_ephemeral, curve, got->ephemeral, s->point_size));
    require(ncv_ecmqv(z, &len, &self->secret, &self->ephemeral, &peer, &peer_ephemeral));
    require(ncv_x963_kdf(keys, sizeof keys, NCV_AES_MMO, z, len, NULL, 0));
    memcpy(self->mac_key, keys, KEY);
    memcpy(self->link_key, keys + KEY, KEY);
    ncv_wipe(&self->ephemeral, sizeof self->ephemeral);
    ncv_wipe(z, sizeof z);
    ncv_wipe(keys, sizeof keys);
}

/* A MAC covers the sender's role, both addresses and both ephemeral points, the sender's first. */
static void start_mac(ncv_hmac_ctx *mac, const device *self, const suite *s, uint8_t role,
                      const hello *from, const hello *to)
{
    require(ncv_hmac_init(mac, NCV_AES_MMO, self->mac_key, KEY));
    ncv_hmac_update(mac, &role, 1);
    ncv_hmac_update(mac, from->certificate + s->subject_at, ADDRESS);
    ncv_hmac_update(mac, to->certificate + s->subject_at, ADDRESS);
    ncv_hmac_update(mac, from->ephemeral, s->point_size);
    ncv_hmac_update(mac, to->ephemeral, s->point_size);
}

static void confirm(const device *sender, const device *receiver, const suite *s, uint8_t role)
{
    ncv_hmac_ctx mac;
    uint8_t tag[KEY];
    size_t len = sizeof tag;
    start_mac(&mac, sender, s, role, &sender->sent, &receiver->sent);
    require(ncv_hmac_final(tag, &len, &mac));
    start_mac(&mac, receiver, s, role, &sender->sent, &receiver->sent);
    require(ncv_hmac_verify(&mac, tag, sizeof tag));
}

int main(void)
{
    enum { INITIATOR = 2, RESPONDER = 3 };
    for (const suite *s = SUITES; s < SUITES + 2; s++) {
        ncv_ec_scalar authority_secret;
        ncv_ec_point point;
        ncv_ec_public authority;
        device meter, gateway;
        draw_pair(&authority_secret, &point, s);
        require(ncv_ec_public_from_point(&authority, &point));
        enrol(&meter, s, 1, &authority_secret);
        enrol(&gateway, s, 2, &authority_secret);
        ncv_wipe(&authority_secret, sizeof authority_secret);

        begin(&meter, s);
        begin(&gateway, s);
        agree(&meter, s, &gateway.sent, &authority);
        agree(&gateway, s, &meter.sent, &authority);
        confirm(&meter, &gateway, s, INITIATOR);
        confirm(&gateway, &meter, s, RESPONDER);
        printf("%s: both devices confirmed the link key\n", s->curve);
        ncv_wipe(&meter, sizeof meter);
        ncv_wipe(&gateway, sizeof gateway);
    }
    return 0;
}
