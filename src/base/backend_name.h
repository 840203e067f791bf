/* What each module supplies to ncv_backend_name(). */
#ifndef NCV_BASE_BACKEND_NAME_H
#define NCV_BASE_BACKEND_NAME_H

const char *ncv_x25519_backend(void);
const char *ncv_fourq_backend(void);
const char *ncv_gcm_backend(void);
const char *ncv_sha256_backend(void);

#endif
