/* Statuses, the version and the rules that every call follows.
 *
 * - There is no initialisation call and no heap. Any call may run on any thread, and threads may
 *   share an object as long as none of them writes to it.
 * - Byte pointers may have any alignment, and may be NULL with a length of 0. An output may be
 *   exactly an input, never a partial overlap.
 * - A `size_t *len` holds the capacity on entry and the bytes written on return.
 * - A call refused for a length, capacity or option writes nothing, except that a short buffer sets
 *   `*len` to the size needed. Other failures zero the outputs.
 * - Callers allocate the opaque structs and may copy them by assignment. They can hold pointers
 *   into the library, so store and send their encodings instead.
 * - A struct zeroed by a failure or by ncv_wipe() is invalid, as is a NULL curve. Every function
 *   with a status refuses it, and the others pass the invalidity on.
 * - Functions take constant time unless their name ends in `_vartime` or they handle only public
 *   keys and signatures. Lengths, curves, hashes and statuses are public.
 */
#ifndef NEONCURVE_COMMON_H
#define NEONCURVE_COMMON_H

#include <stddef.h>
#include <stdint.h>

#define NCV_VERSION_MAJOR 0
#define NCV_VERSION_MINOR 2
#define NCV_VERSION_PATCH 0

#if defined(NCV_BUILDING_SHARED) && defined(_WIN32)
#define NCV_API __declspec(dllexport)
#elif defined(NCV_BUILDING_SHARED)
#define NCV_API __attribute__((visibility("default")))
#else
#define NCV_API
#endif

#if defined(__GNUC__) || defined(__clang__)
#define NCV_MUST_CHECK __attribute__((warn_unused_result))
#else
#define NCV_MUST_CHECK
#endif

#ifdef __cplusplus
#define NCV_BEGIN_DECLS extern "C" {
#define NCV_END_DECLS }
#else
#define NCV_BEGIN_DECLS
#define NCV_END_DECLS
#endif

NCV_BEGIN_DECLS

/** The result of a call. Values never change; later versions may add more. */
typedef enum {
    NCV_OK = 0,
    NCV_ERR_VERIFY = 1,         /**< A signature or tag is wrong. */
    NCV_ERR_PUBLIC_KEY = 2,     /**< A point or public key is unacceptable or invalid. */
    NCV_ERR_SECRET_KEY = 3,     /**< A private key or scalar is out of range or invalid. */
    NCV_ERR_LENGTH = 4,         /**< An input has a length that the call does not take. */
    NCV_ERR_BUFFER = 5,         /**< An output or scratch buffer is too short. */
    NCV_ERR_ARGUMENT = 6,       /**< A NULL curve or field, or an unknown hash or option. */
    NCV_ERR_STATE = 7,          /**< A context is invalid, or its calls are out of order. */
    NCV_ERR_CURVE_MISMATCH = 8, /**< The arguments belong to different curves. */
    NCV_ERR_RANDOM = 9,         /**< The random generator failed. */
    NCV_ERR_FORMAT = 10,        /**< An encoding or file is malformed or cut short. */
    NCV_ERR_UNSUPPORTED = 11,   /**< Well formed, but not implemented or not in this build. */
    NCV_ERR_PASSPHRASE = 12,    /**< The passphrase is missing or wrong. */
    NCV_ERR_AMBIGUOUS = 13,     /**< The input can be read in more than one way. */
    NCV_ERR_KEY_MISMATCH = 14,  /**< A private key disagrees with its public half. */
    NCV_ERR_LIMIT = 15,         /**< An input exceeds a documented limit. */
    NCV_ERR_CHANGED = 16        /**< An input changed while the call was reading it. */
} ncv_status;

/** One line of English for any status, known or not. Never NULL. */
NCV_API const char *ncv_status_text(ncv_status status);

/** The version of the library in use, such as "0.2.0". */
NCV_API const char *ncv_version(void);

/** Zeroes memory in a way that the compiler may not remove. */
NCV_API void ncv_wipe(void *memory, size_t len);

NCV_END_DECLS

#endif
