/* Everything that the two portable radices build on field.inc. */
#include "x25519/divide.inc"
#include "x25519/edwards.inc"
#include "x25519/ladder.inc"
#include "x25519/multiply.inc"

/* Reads every entry. */
static void scan(uint64_t entry[COMB_WORDS], const uint64_t comb[][COMB_WORDS],
                 const uint8_t digits[1])
{
    uint64_t found[COMB_WORDS] = {0};
    for (unsigned e = 0; e < COMB_ENTRIES; e++) {
        const ncv_mask wanted = ncv_mask_equal(e, digits[0] % COMB_ENTRIES);
        NCV_UNROLL
        for (unsigned i = 0; i < COMB_WORDS; i++)
            found[i] |= comb[e][i] & wanted;
    }
    memcpy(entry, found, sizeof found);
}

#include "x25519/base.inc"
