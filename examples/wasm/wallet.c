/* Qubic seeds and signatures as a WebAssembly module, for wallet.mjs.
 *
 * Arguments and results pass through one buffer, and a message in as many pieces as it takes, so
 * the module needs no allocator.
 */
#include <neoncurve/neoncurve.h>

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
#define EXPORT(name) __attribute__((export_name(#name))) name
#else /* for linters */
#define IMPORT(name) name
#define EXPORT(name) name
#endif

int IMPORT(fill_random)(void *user, uint8_t *out, size_t len);
static const ncv_rng RNG = {fill_random, NULL};

static uint8_t buffer[4096];
static ncv_schnorrq_secret key;
static ncv_hash_ctx message;

uint8_t *EXPORT(buffer_at)(void)
{
    return buffer;
}

size_t EXPORT(buffer_size)(void)
{
    return sizeof buffer;
}

const char *EXPORT(status_text)(ncv_status status)
{
    return ncv_status_text(status);
}

void EXPORT(forget)(void)
{
    ncv_wipe(buffer, sizeof buffer);
    ncv_wipe(&key, sizeof key);
    ncv_wipe(&message, sizeof message);
}

ncv_status EXPORT(new_seed)(void)
{
    return ncv_qubic_seed_generate((char *)buffer, &RNG);
}

/* Loads the seed in the buffer, and leaves its identity there. */
ncv_status EXPORT(load_seed)(size_t len)
{
    uint8_t subseed[32], point[32];
    ncv_schnorrq_public pub;
    ncv_status status = ncv_qubic_secret_from_seed(subseed, (const char *)buffer, len);
    if (status == NCV_OK)
        status = ncv_schnorrq_secret_import(&key, NCV_KT128, subseed);
    ncv_wipe(subseed, sizeof subseed);
    if (status == NCV_OK)
        status = ncv_schnorrq_public_from_secret(&pub, &key);
    if (status == NCV_OK)
        status = ncv_schnorrq_public_export(point, &pub);
    if (status == NCV_OK)
        ncv_qubic_identity_from_public((char *)buffer, point);
    return status;
}

ncv_status EXPORT(begin_message)(void)
{
    return ncv_hash_init(&message, NCV_KT128);
}

void EXPORT(append)(size_t len)
{
    ncv_hash_update(&message, buffer, len);
}

/* Leaves the message's signature in the buffer. */
ncv_status EXPORT(sign)(void)
{
    uint8_t digest[32];
    const ncv_status status = ncv_hash_final_xof(digest, sizeof digest, &message);
    return status ? status : ncv_schnorrq_sign_hedged(buffer, &key, digest, sizeof digest, &RNG);
}

/* The buffer holds a signature, and then an identity of `len` letters. */
ncv_status EXPORT(verify)(size_t len)
{
    const char *identity = (const char *)buffer + NCV_SCHNORRQ_SIGNATURE_SIZE;
    uint8_t digest[32], point[32];
    ncv_schnorrq_public pub;
    ncv_status status = ncv_hash_final_xof(digest, sizeof digest, &message);
    if (status == NCV_OK)
        status = ncv_qubic_public_from_identity(point, identity, len);
    if (status == NCV_OK)
        status = ncv_schnorrq_public_import(&pub, NCV_KT128, point);
    return status ? status : ncv_schnorrq_verify(&pub, digest, sizeof digest, buffer);
}
