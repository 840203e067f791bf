/* Whether our code for this processor is at least level with the running OpenSSL's. */
#ifndef PROVIDER_CHOICE_H
#define PROVIDER_CHOICE_H

#include <neoncurve/cpu.h>
#include <stdbool.h>

/* `openssl` is a version, as PROV_OPENSSL gives it. */
bool ncv_prov_is_level(ncv_module module, unsigned openssl);

#endif
