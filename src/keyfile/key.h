/* The inside of ncv_key, and the operations that each family of curves supplies for it. */
#ifndef NCV_KEYFILE_KEY_H
#define NCV_KEYFILE_KEY_H

#include <neoncurve/schnorrq.h>

#include "base/wipe.h"
#include "keyfile/report.h"

enum {
    SCALAR_MAX = NCV_EC_MAX_SCALAR_SIZE,
    POINT_MAX = NCV_EC_MAX_POINT_SIZE,
    SIGNATURE_MAX = NCV_EC_MAX_SIGNATURE_SIZE,
    WIRE_SIZES = 3
};

typedef struct ncv_key_family ncv_key_family;

typedef struct {
    const char *name;
    const ncv_key_family *family;
    /* The lengths of the wire bytes, the usual one first; the rest are 0. On a binary curve the
     * private ones are those of the order and of the field. */
    uint8_t private_sizes[WIRE_SIZES], public_sizes[WIRE_SIZES];
    ncv_span oid, wtls_oid; /* contents; empty if there is none */
    ncv_span parameters;    /* binary curves: the whole DER of SpecifiedECDomain */
} ncv_key_curve;

typedef struct NCV_MAY_ALIAS {
    const ncv_key_curve *curve; /* NULL in an invalid key */
    ncv_key_kind kind;
    uint8_t secret[SCALAR_MAX]; /* wire bytes of the usual length, */
    uint8_t point[POINT_MAX];   /* both of them */
    union {
        ncv_ec_secret ec;
        ncv_schnorrq_secret schnorrq;
    } expanded;
    union {
        ncv_ec_public ec;
        ncv_schnorrq_public schnorrq;
    } pub;
} ncv_key_state;

/* ncv_sign_options once checked, with the defaults filled in. */
typedef struct {
    ncv_scheme scheme; /* NCV_SCHEME_DEFAULT is SchnorrQ */
    ncv_hash hash;
    bool prehashed, any_length, hedged;
    const ncv_rng *rng;
    size_t size, wide_size; /* of a signature; they differ where ECDSA has two widths */
} ncv_sign_plan;

/* `key->curve` is set before each call. A failure need not set the report's message. */
struct ncv_key_family {
    uint32_t abilities; /* NCV_CAN_ bits */
    /* Keys follow SEC 1: a private key is a big-endian number, and files name the curve in the
     * parameters of id-ecPublicKey. Otherwise they are strings of bytes, stored as in RFC 8410. */
    bool sec1;
    uint32_t other_form_flag; /* the flag of ncv_key_write that asks for other_form */
    ncv_hash hash;            /* the one that signs, if it is fixed */

    ncv_status (*generate)(ncv_key_state *key, const ncv_rng *rng, ncv_report *report);
    ncv_status (*set_private)(ncv_key_state *key, ncv_span bytes, ncv_report *report);
    ncv_status (*set_public)(ncv_key_state *key, ncv_span bytes, ncv_report *report);
    /* Each of the rest is NULL if the family cannot do it. The first writes the point in the form
     * that is not the usual one. */
    ncv_status (*other_form)(ncv_sink *out, const ncv_key_state *key, ncv_report *report);
    ncv_status (*agree)(ncv_sink *out, const ncv_key_state *key, const ncv_key_state *peer,
                        bool cofactor, ncv_report *report);
    /* Checks the choices in `how`, and fills in the defaults and the sizes. */
    ncv_status (*plan)(ncv_sign_plan *how, const ncv_key_curve *curve, ncv_report *report);
    ncv_status (*sign)(ncv_sink *out, const ncv_key_state *key, const ncv_sign_plan *how,
                       ncv_span msg);
    ncv_status (*verify)(const ncv_key_state *key, const ncv_sign_plan *how, ncv_span msg,
                         ncv_span sig, ncv_report *report);
    size_t (*table_size)(const ncv_key_state *key);
    ncv_status (*precompute)(ncv_key_state *key, void *table, size_t len);
};

extern const ncv_key_family ncv_key_binary, ncv_key_x25519, ncv_key_fourq, ncv_key_schnorrq,
    ncv_key_qubic;

/* Every curve, those left out of the build too, and then a NULL name. */
extern const ncv_key_curve ncv_key_curves[];
#define CURVE_X25519 (&ncv_key_curves[0])

/* `curve` may be NULL. */
static inline bool curve_can(const ncv_key_curve *curve, uint32_t ability)
{
    return curve != NULL && (curve->family->abilities & ability) != 0;
}

static inline const uint8_t *wire_sizes(const ncv_key_curve *curve, ncv_key_kind kind)
{
    return kind == NCV_KEY_PRIVATE ? curve->private_sizes : curve->public_sizes;
}

static inline ncv_span key_secret(const ncv_key_state *key)
{
    return (ncv_span){key->secret, key->curve->private_sizes[0]};
}

static inline ncv_span key_point(const ncv_key_state *key)
{
    return (ncv_span){key->point, key->curve->public_sizes[0]};
}

static inline const char *kind_name(ncv_key_kind kind)
{
    return kind == NCV_KEY_PRIVATE ? "private key" : "public key";
}

/* ---- curves.c ---- */

/* Appends the names of the curves that have all these abilities to the message. Yields `status`. */
ncv_status ncv_key_offer_curves(ncv_status status, uint32_t abilities, ncv_report *report);

ncv_status ncv_key_curve_find(const ncv_key_curve **curve, const char *name, ncv_report *report);

bool ncv_key_curve_fits(const ncv_key_curve *curve, ncv_key_kind kind, size_t len);

/* Whether any bare key is this long. */
bool ncv_key_some_curve_fits(size_t len);

/* ---- key.c ---- */

/* Makes `key` from wire bytes. A binary curve's scalar may have any length. */
ncv_status ncv_key_set(ncv_key_state *key, const ncv_key_curve *curve, ncv_key_kind kind,
                       ncv_span bytes, ncv_report *report);

/* Likewise, for bytes whose length nothing else vouches for: they may be a file that was cut. */
ncv_status ncv_key_set_bare(ncv_key_state *key, const ncv_key_curve *curve, ncv_key_kind kind,
                            ncv_span bytes, ncv_report *report);

/* Refuses the private `key` unless `point`, in any form, is its public half. */
ncv_status ncv_key_match(const ncv_key_state *key, ncv_span point, ncv_report *report);

/* Returns `key`'s inside, or NULL with a message if it is invalid. */
const ncv_key_state *ncv_key_open(const ncv_key *key, ncv_report *report);

/* Copies `made` or zeroes `key`, and wipes `made`. */
ncv_status ncv_key_settle(ncv_key *key, ncv_key_state *made, ncv_status status, ncv_report *report);

/* Delivers the bytes or zeroes `out`, and wipes `made`. */
ncv_status ncv_output_settle(uint8_t *out, size_t *len, ncv_sink *made, ncv_status status,
                             ncv_report *report);

/* Covers this module's frames. The calls that it makes wipe their own. */
enum { NCV_KEY_STACK = 8192 };

/* These two end a public call. They are inline, so that the wipe starts right below its frame. */
NCV_INLINE ncv_status ncv_key_finish(ncv_key *key, ncv_key_state *made, ncv_status status,
                                     ncv_report *report)
{
    status = ncv_key_settle(key, made, status, report);
    ncv_wipe_traces(NCV_KEY_STACK);
    return status;
}

NCV_INLINE ncv_status ncv_output_finish(uint8_t *out, size_t *len, ncv_sink *made,
                                        ncv_status status, ncv_report *report)
{
    status = ncv_output_settle(out, len, made, status, report);
    ncv_wipe_traces(NCV_KEY_STACK);
    return status;
}

/* Refuses unknown flags and non-zero reserved words. */
ncv_status ncv_options_check(uint32_t flags, uint32_t known, const uint32_t reserved[9],
                             ncv_report *report);

/* ---- operations.c ---- */

ncv_status ncv_plan_signing(ncv_sign_plan *how, const ncv_key_state *key,
                            const ncv_sign_options *options, ncv_report *report);

/* Refuses wire bytes of the wrong length. */
ncv_status ncv_plan_check_length(const ncv_sign_plan *how, size_t len, ncv_report *report);

/* ---- key_binary.c ---- */

/* Whether a public big-endian number lies in [1, n - 1] on the key's binary curve. */
bool ncv_key_scalar_in_range(const ncv_key_state *key, ncv_span number);

#endif
