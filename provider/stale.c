/* Notices when OpenSSL hands us an outdated copy of another provider's key.
 *
 * OpenSSL caches the copy that we import. If the program then changes the original, OpenSSL has us
 * import it again, takes the cached copy for the work of a faster thread, frees the new one, and
 * goes on with the old (evp_keymgmt_util_export_to_provider, in 3.0 to 4.1). We would verify or
 * agree under the wrong key.
 *
 * So a key that is freed straight after its import is remembered, and the thread's next call must
 * be about an equal one. Going on with the remembered key would be right as a rule, but wrong after
 * a failed allocation in OpenSSL: the call is refused. */
#include "provider.h"

static _Thread_local struct {
    const void *imported;
    size_t dropped_len; /* 0 if none was dropped. */
    uint8_t dropped[PROV_MAX_PUBLIC_PART];
} last;

void ncv_prov_key_imported(const void *pub)
{
    last.imported = pub;
    last.dropped_len = 0;
}

void ncv_prov_key_kept(void)
{
    ncv_prov_key_imported(NULL);
}

void ncv_prov_key_dropped(const void *pub, size_t len)
{
    if (pub != last.imported)
        return;
    last.imported = NULL;
    last.dropped_len = len;
    memcpy(last.dropped, pub, len);
}

int ncv_prov_key_is_current(const prov_context *provider, const void *pub, const void *other,
                            size_t len)
{
    const bool is_stale = last.dropped_len == len && memcmp(last.dropped, pub, len) != 0 &&
                          memcmp(last.dropped, other, len) != 0;
    ncv_prov_key_kept();
    return !is_stale || PROV_FAIL(provider, PROV_BAD_KEY,
                                  "the key was changed after its first use, and OpenSSL still "
                                  "hands over the old one: use a copy from EVP_PKEY_dup");
}
