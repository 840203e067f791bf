/* Errors and the trace. Errors go through the core's own functions, so that they reach the
 * program's queue even if it has another copy of libcrypto than ours. */
#include "provider.h"

#include <openssl/err.h>
#include <stdarg.h>
#include <stdio.h>

const OSSL_ITEM ncv_prov_reasons[] = {
    {PROV_NO_MEMORY, "out of memory"},         {PROV_BAD_PARAMETER, "invalid parameter"},
    {PROV_BAD_LENGTH, "invalid length"},       {PROV_SHORT_BUFFER, "output buffer too small"},
    {PROV_OUT_OF_ORDER, "call out of order"},  {PROV_BAD_KEY, "invalid or missing key"},
    {PROV_BAD_RECORD, "invalid TLS record"},   {PROV_NO_RANDOM, "random generator failed"},
    {PROV_BAD_SIGNATURE, "invalid signature"}, {0, NULL},
};

void ncv_prov_raise(const prov_context *provider, const char *file, int line, const char *function,
                    uint32_t reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    provider->new_error(provider->handle);
    provider->set_error_debug(provider->handle, file, line, function);
    provider->vset_error(provider->handle, reason, format, arguments);
    va_end(arguments);
}

void ncv_prov_trace(const prov_context *provider, const char *format, ...)
{
    if (!provider->tracing)
        return;
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "neoncurve: %s\n", line); /* One call, so that threads' lines stay whole. */
}

void *ncv_prov_allocated(const prov_context *provider, void *memory)
{
    if (!memory)
        (void)PROV_FAIL(provider, PROV_NO_MEMORY, "cannot allocate a context or key");
    return memory;
}

/* EVP_PKEY_derive_SKEY asks the exchange's provider for a manager of symmetric keys, falls back to
 * another's, and leaves the first failure queued. We offer none, since the default provider's
 * ciphers would refuse its keys. */
void ncv_prov_forgive_skey_fetch(void)
{
#if OPENSSL_VERSION_PREREQ(3, 6)
    const char *text;
    const unsigned long code = ERR_peek_last_error_data(&text, NULL);
    if (ERR_GET_LIB(code) == ERR_LIB_EVP && ERR_GET_REASON(code) == ERR_R_UNSUPPORTED &&
        (strstr(text, "(" OSSL_SKEY_TYPE_AES " :") ||
         strstr(text, "(" OSSL_SKEY_TYPE_GENERIC " :")))
        ERR_pop();
#endif
}
