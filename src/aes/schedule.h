/* The AES key schedule (FIPS 197, 5.2), over any constant-time S-box. */
#ifndef NCV_AES_SCHEDULE_H
#define NCV_AES_SCHEDULE_H

#include "base/bytes.h"
#include "aes/aes.h"

/* The S-box circuit leaves this out. It passes through MixColumns unchanged, so bitsliced code adds
 * it to every round key but the first. */
enum { AES_SBOX_CONSTANT = 0x63 };

typedef struct {
    uint8_t key[AES_MAX_ROUNDS + 1][AES_BLOCK];
    uint32_t rounds, padding[3];
} aes_schedule;

/* `len` is 16, 24 or 32. `sub_word` applies the S-box to each byte of a word. */
static inline void aes_expand(aes_schedule *schedule, const uint8_t *key, size_t len,
                              uint32_t (*sub_word)(uint32_t))
{
    uint8_t *w = (uint8_t *)schedule->key;
    schedule->rounds = (uint32_t)len / 4 + 6;
    memcpy(w, key, len);

    uint32_t word = ncv_load_le32(key + len - 4);
    uint32_t rcon = 1;
    size_t phase = 0; /* at mod len */
    for (size_t at = len; at < AES_BLOCK * (schedule->rounds + 1); at += 4) {
        if (phase == 0) {
            word = sub_word(word >> 8 | word << 24) ^ rcon;
            rcon = rcon << 1 ^ (rcon >> 7) * 0x11b;
        } else if (len == 32 && phase == 16) {
            word = sub_word(word);
        }
        word ^= ncv_load_le32(w + at - len);
        ncv_store_le32(w + at, word);
        phase = phase + 4 == len ? 0 : phase + 4;
    }
}

#endif
