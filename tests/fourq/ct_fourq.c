/* Constant-time cases for FourQ and SchnorrQ. */
#include "ct/ct.h"

#define fill_secret ct_fill_secret
#define SECRET_CALL(function, names, words)                                                        \
    CT_CASE(function, .covers = (names), .subjects = (words), .prepare = prepare,                  \
            .call = (function))

static void prepare(const char *subject, unsigned variant);

#include "fourq/secret_calls.inc"

static void prepare(const char *subject, unsigned variant)
{
    ct_require(prepare_secrets(subject, variant));
}
