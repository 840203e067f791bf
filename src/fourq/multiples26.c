/* The multiples of the generator, for every back end that is built on radix26.h. */
#include "fourq/group.h"

#if NCV_FOURQ_RADIX26
#include "fourq/radix26.h"
#include "fourq/types.h"

#include "generated/fourq_multiples.inc"

_Static_assert(sizeof(affine_entry[KEY_TABLES][KEY_ENTRIES]) <= NCV_FOURQ_KNOWN_BYTES, "too large");
#endif
