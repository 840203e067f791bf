/* The former name of aes/aes.h. */
#include "aes/aes.h"
