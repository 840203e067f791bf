/* The multiples of the generator, for every back end that is built on radix64.h. */
#include "fourq/group.h"

#if NCV_FOURQ_RADIX64
#include "fourq/radix64.h"
#include "fourq/types.h"

#include "generated/fourq_multiples.inc"

_Static_assert(sizeof(affine_entry[KEY_TABLES][KEY_ENTRIES]) <= NCV_FOURQ_KNOWN_BYTES, "too large");
#endif
