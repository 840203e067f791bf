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
    if (curve->family->agree == NULL)
        return FAIL(report, NCV_ERR_UNSUPPORTED,
                    "%s keys are for signatures; key agreement takes keys of the curve FourQ",
                    curve->name);
    if (flags != 0 && !is_binary(curve))
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "the cofactor form is for binary curves; %s always clears its cofactor",
                    curve->name);
    return curve->family->agree(out, ours, theirs, flags != 0, report);
}

ncv_status ncv_key_agree(uint8_t *out, size_t *len, const ncv_key *key, const ncv_key *peer,
                         uint32_t flags, ncv_key_report *report)
{
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    uint8_t bytes[NCV_EC_MAX_FIELD_SIZE];
    ncv_sink shared = {bytes, 0};
    return ncv_output_finish(out, len, &shared, agree(&shared, key, peer, flags, r), r);
}

static ncv_status plan_schnorrq(ncv_signing *how, const ncv_key_curve *curve, ncv_report *report)
{
    if (how->scheme != NCV_SCHEME_DEFAULT || how->hash != 0)
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "%s keys fix their own scheme and hash; choose neither", curve->name);
    if (how->hedged)
        return FAIL(report, NCV_ERR_ARGUMENT, "%s has no hedged signatures", curve->name);
    if (how->prehashed && curve->hash != NCV_KT128)
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "SchnorrQ signs the message itself, and has no prehashed form");
    how->hash = curve->hash;
    how->size = how->wide_size = NCV_SCHNORRQ_SIGNATURE_SIZE;
    return NCV_OK;
}

static ncv_status plan_binary(ncv_signing *how, const ncv_key_curve *curve, ncv_report *report)
{
    if (how->hash == 0)
        how->hash = NCV_SHA256;
    if (how->scheme == NCV_SCHEME_DEFAULT)
        how->scheme = NCV_SCHEME_ECDSA;
    if (how->hash < NCV_SHA1 || how->hash > NCV_SHA512)
        return FAIL(report, NCV_ERR_ARGUMENT, "binary curves sign with SHA-1 or SHA-2 only");

    const uint8_t *sizes = curve->private_sizes;
    if (how->scheme == NCV_SCHEME_ECDSA) {
        how->size = 2 * (size_t)sizes[0];
        how->wide_size = sizes[1] != 0 ? 2 * (size_t)sizes[1] : how->size;
        return NCV_OK;
    }
    if (how->scheme != NCV_SCHEME_SCHNORR)
        return FAIL(report, NCV_ERR_ARGUMENT, "unknown signature scheme");
    if (how->hash == NCV_SHA1)
        return FAIL(report, NCV_ERR_ARGUMENT, "Schnorr signatures take a SHA-2 hash, never SHA-1");
    if (how->prehashed)
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "Schnorr signs the message itself, and has no prehashed form; use ECDSA");
    how->size = how->wide_size = ncv_hash_size(how->hash) + sizes[0];
    return NCV_OK;
}

ncv_status ncv_signing_plan(ncv_signing *how, const ncv_key_state *key,
                            const ncv_sign_options *options, ncv_report *report)
{
    static const ncv_sign_options DEFAULTS;
    *how = (ncv_signing){0};
    if (key == NULL)
        return NCV_ERR_PUBLIC_KEY;
    if (options == NULL)
        options = &DEFAULTS;
    ncv_status status = ncv_options_check(options->flags, NCV_SIGN_PREHASHED | NCV_SIGN_HEDGED,
                                          options->reserved, report);
    if (status != NCV_OK)
        return status;
    const ncv_key_curve *curve = key->curve;
    if (curve->family->sign == NULL)
        return FAIL(report, NCV_ERR_UNSUPPORTED,
                    "%s keys are for key agreement and cannot sign; signatures take a SchnorrQ or "
                    "binary-curve key",
                    curve->name);
    how->scheme = options->scheme;
    how->hash = options->hash;
    how->prehashed = (options->flags & NCV_SIGN_PREHASHED) != 0;
    how->hedged = (options->flags & NCV_SIGN_HEDGED) != 0;
    how->rng = options->rng;
    return (is_binary(curve) ? plan_binary : plan_schnorrq)(how, curve, report);
}

ncv_status ncv_signing_check_length(const ncv_signing *how, size_t len, ncv_report *report)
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
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    uint8_t bytes[SIGNATURE_MAX];
    ncv_sink made = {bytes, 0};
    const ncv_key_state *state = NULL;
    ncv_signing how;
    ncv_status status = open_private(&state, key, r);
    if (status == NCV_OK)
        status = ncv_signing_plan(&how, state, options, r);
    if (status == NCV_OK && *len < how.size) {
        *len = how.size;
        status = NCV_ERR_BUFFER;
    }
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
    ncv_signing how;
    ncv_status status = ncv_signing_plan(&how, state, options, r);
    if (status == NCV_OK)
        status = ncv_signing_check_length(&how, len, r);
    if (status == NCV_OK)
        status = state->curve->family->verify(state, &how, (ncv_span){msg, msg_len},
                                              (ncv_span){sig, len}, r);
    if (status == NCV_ERR_VERIFY && r->message[0] == '\0')
        return FAIL(r, status, "the signature is invalid: it does not match this %s",
                    is_binary(state->curve) && !how.prehashed ? "message, key and hash"
                                                              : "message and key");
    return ncv_report_status(r, status);
}
