/* What GCM supplies to ncv_backend_name(). */
#ifndef NCV_BASE_BACKEND_NAME_H
#define NCV_BASE_BACKEND_NAME_H

const char *ncv_gcm_backend(void);

#endif
