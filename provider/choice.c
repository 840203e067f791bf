/* The table of where we take over. A back end with no row is left to the default provider, so a row
 * is added only once the benchmark shows it level. Nothing here is ever timed. */
#include "choice.h"

#include "provider.h"

#if defined(__arm__) && defined(__linux__)
#include <sys/auxv.h>
#endif

/* The cases in which OpenSSL has faster code than a back end. */

static bool never(unsigned openssl)
{
    (void)openssl;
    return false;
}

/* Since 3.1, it runs GCM on 512-bit registers. */
static bool has_avx512_gcm(unsigned openssl)
{
#ifdef __x86_64__
    return openssl >= PROV_OPENSSL(3, 1) && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("vpclmulqdq");
#else
    return never(openssl);
#endif
}

/* It uses them even if this build of ours has no code for them. */
static bool has_aes_instructions(unsigned openssl)
{
    (void)openssl;
#if defined(__arm__) && defined(__linux__)
    return getauxval(AT_HWCAP2) & 1; /* HWCAP2_AES */
#else
    return ncv_cpu_features() & NCV_CPU_AES;
#endif
}

static const struct {
    ncv_module module;
    const char *backend; /* As ncv_backend_name gives it. */
    bool (*unless)(unsigned openssl);
} LEVEL[] = {
    {NCV_MODULE_GCM, "vaes", has_avx512_gcm},
    {NCV_MODULE_GCM, "avx2", has_avx512_gcm},
    {NCV_MODULE_GCM, "sse", never},
    {NCV_MODULE_GCM, "pmull-out-of-order", never},
    {NCV_MODULE_GCM, "pmull", never},
    {NCV_MODULE_GCM, "neon", has_aes_instructions},
    {NCV_MODULE_X25519, "avx2", never},
    {NCV_MODULE_X25519, "avx2-mulx", never},
    {NCV_MODULE_X25519, "wide", never},
    {NCV_MODULE_X25519, "neon", never},
    {NCV_MODULE_X25519, "portable-umaal", never},
    {NCV_MODULE_BINARY, "vaes", never},
    {NCV_MODULE_BINARY, "avx2", never},
    {NCV_MODULE_BINARY, "sse", never},
    {NCV_MODULE_BINARY, "pmull", never},
    {NCV_MODULE_BINARY, "neon", never},
};

bool ncv_prov_is_level(ncv_module module, unsigned openssl)
{
    const char *backend = ncv_backend_name(module);
    for (size_t i = 0; backend && i < sizeof LEVEL / sizeof *LEVEL; i++)
        if (LEVEL[i].module == module && strcmp(LEVEL[i].backend, backend) == 0)
            return !LEVEL[i].unless(openssl);
    return false;
}
