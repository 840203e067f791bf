/* Known answers on every back end. */
#include "fourq/support.h"

#define CASE TEST
#include "fourq/vectors.inc"
