/* Two parties agree on keys with X25519 and HKDF, then exchange messages sealed with AES-GCM.
 *
 * The point is the nonces. No key may meet a nonce twice, so:
 *   - every session has fresh keys, and each direction has its own;
 *   - the nonce is the number of the message, which both sides count and nobody sends;
 *   - a session is never saved and resumed, which could count a number twice.
 * Counting also rejects messages that are replayed, reordered or sent back to their author.
 *
 * Nothing here proves who the peer is. A real protocol signs the public keys, or knows them.
 */
#include <neoncurve/gcm.h>
#include <neoncurve/kdf.h>
#include <neoncurve/x25519.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_BYTES = 32, LONGEST_TEXT = 256 };

/* Agree on new keys after this many messages: TLS 1.3 allows about as many of 16 KiB. */
#define MESSAGE_LIMIT (UINT64_C(1) << 24)

typedef enum { CALLER, ANSWERER } role;

typedef struct {
    ncv_gcm_key key;
    uint64_t count;
} direction;

typedef struct {
    direction sending, receiving;
} session;

typedef struct {
    uint8_t text[LONGEST_TEXT], tag[NCV_GCM_TAG_SIZE];
    size_t len;
} packet;

typedef struct {
    uint8_t of[2][NCV_X25519_SIZE]; /* by role */
} public_keys;

/* Uses up `secret`. Both public keys go into the derivation, which ties the keys to this exchange.
 */
static ncv_status session_start(session *s, role me, uint8_t secret[32], const public_keys *pub)
{
    static const uint8_t purpose[] = "neoncurve sealed exchange 1";
    uint8_t shared[NCV_X25519_SIZE], keys[2][KEY_BYTES];
    memset(s, 0, sizeof *s);
    ncv_status status = ncv_x25519(shared, secret, pub->of[!me]);
    if (status == NCV_OK)
        status = ncv_hkdf((uint8_t *)keys, sizeof keys, NCV_SHA256, shared, sizeof shared,
                          (const uint8_t *)pub->of, sizeof pub->of, purpose, sizeof purpose - 1);
    if (status == NCV_OK)
        status = ncv_gcm_key_init(&s->sending.key, keys[me], KEY_BYTES);
    if (status == NCV_OK)
        status = ncv_gcm_key_init(&s->receiving.key, keys[!me], KEY_BYTES);
    ncv_wipe(secret, NCV_X25519_SIZE);
    ncv_wipe(shared, sizeof shared);
    ncv_wipe(keys, sizeof keys);
    return status;
}

/* The count as 12 big-endian bytes. */
static void make_nonce(uint8_t nonce[NCV_GCM_IV_SIZE], uint64_t count)
{
    for (size_t i = NCV_GCM_IV_SIZE; i-- > 0; count >>= 8)
        nonce[i] = (uint8_t)count;
}

static ncv_status session_seal(packet *p, session *s, const char *text)
{
    uint8_t nonce[NCV_GCM_IV_SIZE];
    p->len = strlen(text);
    if (p->len > sizeof p->text || s->sending.count == MESSAGE_LIMIT)
        return NCV_ERR_LIMIT;
    make_nonce(nonce, s->sending.count++);
    return ncv_gcm_seal(p->text, p->tag, sizeof p->tag, &s->sending.key, nonce, sizeof nonce, NULL,
                        0, (const uint8_t *)text, p->len);
}

static ncv_status session_open(char text[LONGEST_TEXT + 1], session *s, const packet *p)
{
    uint8_t nonce[NCV_GCM_IV_SIZE];
    if (p->len > sizeof p->text)
        return NCV_ERR_LIMIT;
    make_nonce(nonce, s->receiving.count);
    const ncv_status status = ncv_gcm_open((uint8_t *)text, &s->receiving.key, nonce, sizeof nonce,
                                           NULL, 0, p->text, p->len, p->tag, sizeof p->tag);
    text[p->len] = '\0';
    s->receiving.count += status == NCV_OK; /* A forgery must not put the two sides out of step. */
    return status;
}

static void expect(ncv_status want, ncv_status got, const char *step)
{
    if (got != want) {
        fprintf(stderr, "%s: unexpected result: %s\n", step, ncv_status_text(got));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    public_keys pub;
    uint8_t secrets[2][NCV_X25519_SIZE];
    session side[2];
    for (role me = CALLER; me <= ANSWERER; me++)
        expect(NCV_OK, ncv_x25519_keygen(pub.of[me], secrets[me], NULL), "making a key");
    for (role me = CALLER; me <= ANSWERER; me++)
        expect(NCV_OK, session_start(&side[me], me, secrets[me], &pub), "agreeing on keys");

    const char *lines[] = {"Is the pump running?", "Yes, at 40%.", "Stop it."};
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++) {
        session *from = &side[i % 2], *to = &side[1 - i % 2];
        char text[LONGEST_TEXT + 1];
        packet p;
        expect(NCV_OK, session_seal(&p, from, lines[i]), "sealing");

        packet altered = p;
        altered.text[0] ^= 1;
        expect(NCV_ERR_VERIFY, session_open(text, to, &altered), "opening an altered message");
        expect(NCV_ERR_VERIFY, session_open(text, from, &p), "opening a reflected message");
        expect(NCV_OK, session_open(text, to, &p), "opening");
        printf("%s: %s\n", i % 2 ? "answerer" : "caller", text);
        expect(NCV_ERR_VERIFY, session_open(text, to, &p), "opening a replayed message");
    }
    ncv_wipe(side, sizeof side);
    return EXIT_SUCCESS;
}
