/* Agreement, signing and verification with keys of any family: the checks, then the family's call.
 */
#include "keyfile/key.h"

static ncv_status open_private(const ncv_key_state **state, const ncv_key *key, ncv_report *report)
{
    *state = ncv_key_open(key, report);
    if (*state == NULL)
        return NCV_ERR_SECRET_KEY;
    if ((*state)->kind != NCV_KEY_PRIVATE)
        return FAIL(report, NCV_ERR_SECRET_KEY,
                    "this is a public key, but a private key is needed");
    return NCV_OK;
}

static ncv_status agree(ncv_sink *out, const ncv_key *key, const ncv_key *peer, uint32_t flags,
                        ncv_report *report)
{
    const ncv_key_state *ours = NULL;
    ncv_status status = ncv_options_check(flags, NCV_AGREE_COFACTOR, NULL, report);
    if (status == NCV_OK)
        status = open_private(&ours, key, report);
    if (status != NCV_OK)
        return status;
    const ncv_key_state *theirs = ncv_key_open(peer, report);
    if (theirs == NULL)
        return NCV_ERR_PUBLIC_KEY;

    const ncv_key_curve *curve = ours->curve;
    if (curve != theirs->curve)
        return FAIL(report, NCV_ERR_CURVE_MISMATCH,
                    "the keys are on different curves: the private key on %s, the public key on %s",
                    curve->name, theirs->curve->name);
    if (!curve_can(curve, NCV_CAN_AGREE))
        return ncv_key_offer_curves(
            FAIL(report, NCV_ERR_UNSUPPORTED,
                 "%s keys are for signatures; key agreement takes a key on one of:", curve->name),
            NCV_CAN_AGREE, report);
    if (flags != 0 && !curve_can(curve, NCV_CAN_ECDSA))
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "the cofactor form is for binary curves; %s always clears its cofactor",
                    curve->name);
    return curve->family->agree(out, ours, theirs, flags != 0, report);
}

ncv_status ncv_key_agree(uint8_t *out, size_t *len, const ncv_key *key, const ncv_key *peer,
                         uint32_t flags, ncv_key_report *report)
{
    NCV_FIXED_TIMING;
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    uint8_t bytes[NCV_EC_MAX_FIELD_SIZE];
    ncv_sink shared = {bytes, 0};
    return ncv_output_finish(out, len, &shared, agree(&shared, key, peer, flags, r), r);
}

ncv_status ncv_plan_signing(ncv_sign_plan *how, const ncv_key_state *key,
                            const ncv_sign_options *options, ncv_report *report)
{
    static const ncv_sign_options DEFAULTS;
    *how = (ncv_sign_plan){0};
    if (key == NULL)
        return NCV_ERR_PUBLIC_KEY;
    if (options == NULL)
        options = &DEFAULTS;
    ncv_status status = ncv_options_check(
        options->flags, NCV_SIGN_PREHASHED | NCV_SIGN_HEDGED | NCV_SIGN_ANY_LENGTH,
        options->reserved, report);
    if (status != NCV_OK)
        return status;
    const ncv_key_curve *curve = key->curve;
    if (!curve_can(curve, NCV_CAN_SIGN))
        return ncv_key_offer_curves(
            FAIL(report, NCV_ERR_UNSUPPORTED,
                 "%s keys are for key agreement and cannot sign; signatures take a key on one of:",
                 curve->name),
            NCV_CAN_SIGN, report);
    how->scheme = options->scheme;
    how->hash = options->hash;
    how->prehashed = (options->flags & NCV_SIGN_PREHASHED) != 0;
    how->any_length = (options->flags & NCV_SIGN_ANY_LENGTH) != 0;
    how->hedged = (options->flags & NCV_SIGN_HEDGED) != 0;
    how->rng = options->rng;
    if (how->any_length && !how->prehashed)
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "the hash none is only for a message that is prehashed");
    return curve->family->plan(how, curve, report);
}

static const char *hash_name(const ncv_sign_plan *how)
{
    static const char *const NAMES[] = {"none",    "SHA-1",   "SHA-224", "SHA-256",
                                        "SHA-384", "SHA-512", "KT128"};
    return NAMES[how->any_length ? 0 : how->hash];
}

/* ECDSA uses only the start of a digest, so a message or a digest in hex that is passed for one
 * would share its signature with others. */
static ncv_status check_digest(const ncv_sign_plan *how, size_t len, ncv_report *report)
{
    size_t size = ncv_hash_size(how->hash);
    if (how->prehashed && len == 0 && how->scheme == NCV_SCHEME_ECDSA)
        return FAIL(report, NCV_ERR_LENGTH, "the digest is empty");
    if (!how->prehashed || how->any_length || len == size)
        return NCV_OK;
    return FAIL(report, NCV_ERR_LENGTH,
                "wrong length: a %s digest has %u raw bytes, but this has %u; decode it if it is "
                "hex, or else name the hash that made it, or the hash none to take any length",
                hash_name(how), (unsigned)size, (unsigned)len);
}

ncv_status ncv_plan_check_length(const ncv_sign_plan *how, size_t len, ncv_report *report)
{
    if (len == how->size || len == how->wide_size)
        return NCV_OK;
    return FAIL(report, NCV_ERR_LENGTH, "malformed signature: it has %u bytes, not %u",
                (unsigned)len, (unsigned)how->size);
}

ncv_status ncv_key_sign(uint8_t *sig, size_t *len, const ncv_key *key,
                        const ncv_sign_options *options, const uint8_t *msg, size_t msg_len,
                        ncv_key_report *report)
{
    NCV_FIXED_TIMING;
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    uint8_t bytes[SIGNATURE_MAX];
    ncv_sink made = {bytes, 0};
    const ncv_key_state *state = NULL;
    ncv_sign_plan how;
    ncv_status status = open_private(&state, key, r);
    if (status == NCV_OK)
        status = ncv_plan_signing(&how, state, options, r);
    if (status == NCV_OK && *len < how.size) {
        *len = how.size;
        status = NCV_ERR_BUFFER;
    }
    if (status == NCV_OK)
        status = check_digest(&how, msg_len, r);
    if (status == NCV_OK)
        status = state->curve->family->sign(&made, state, &how, (ncv_span){msg, msg_len});
    return ncv_output_finish(sig, len, &made, status, r);
}

ncv_status ncv_key_verify(const ncv_key *key, const ncv_sign_options *options, const uint8_t *msg,
                          size_t msg_len, const uint8_t *sig, size_t len, ncv_key_report *report)
{
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    const ncv_key_state *state = ncv_key_open(key, r);
    ncv_sign_plan how;
    ncv_status status = ncv_plan_signing(&how, state, options, r);
    if (status == NCV_OK)
        status = ncv_plan_check_length(&how, len, r);
    if (status == NCV_OK)
        status = check_digest(&how, msg_len, r);
    if (status == NCV_OK)
        status = state->curve->family->verify(state, &how, (ncv_span){msg, msg_len},
                                              (ncv_span){sig, len}, r);
    if (status == NCV_ERR_VERIFY && r->message[0] == '\0')
        return FAIL(r, status,
                    "the signature is invalid: it does not match this message and key, "
                    "taking the hash to be %s",
                    hash_name(&how));
    return ncv_report_status(r, status);
}

size_t ncv_key_table_size(const ncv_key *key)
{
    const ncv_key_state *state = ncv_key_open(key, NULL);
    bool has_table = state != NULL && state->curve->family->table_size != NULL;
    return has_table ? state->curve->family->table_size(state) : 0;
}

ncv_status ncv_key_precompute(ncv_key *key, void *table, size_t table_len)
{
    if (ncv_key_open(key, NULL) == NULL)
        return NCV_ERR_PUBLIC_KEY;
    if (ncv_key_table_size(key) == 0)
        return NCV_ERR_UNSUPPORTED;
    ncv_key_state *state = (ncv_key_state *)key;
    return state->curve->family->precompute(state, table, table_len);
}
