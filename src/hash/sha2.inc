/* The SHA-2 compression function (FIPS 180-4, section 6). The including file supplies `word`,
 * load_word, ROUNDS, and the rotation counts SMALL0, SMALL1, BIG0 and BIG1. */

static inline word rotate_right(word x, unsigned count)
{
    return x >> count | x << (8 * sizeof(word) - count);
}

static inline word small_sigma(word x, const unsigned n[3])
{
    return rotate_right(x, n[0]) ^ rotate_right(x, n[1]) ^ x >> n[2];
}

/* Factoring out the first rotation lets ARM fold every rotation into an operand. */
static inline word big_sigma(word x, const unsigned n[3])
{
    return rotate_right(x ^ rotate_right(x, n[1] - n[0]) ^ rotate_right(x, n[2] - n[0]), n[0]);
}

static inline void sha2_block(word state[8], const uint8_t *block, const word *k)
{
    word a = state[0], b = state[1], c = state[2], d = state[3];
    word e = state[4], f = state[5], g = state[6], h = state[7];
    word b_xor_c = b ^ c;
    word w[16];
#pragma GCC unroll 16
    for (size_t t = 0; t < 16; t++)
        w[t] = load_word(block + t * sizeof(word));
    for (const word *end = k + ROUNDS; k < end; k += 16) {
#pragma GCC unroll 16
        for (size_t t = 0; t < 16; t++) {
            const word t1 = h + k[t] + w[t] + (g ^ (e & (f ^ g))) + big_sigma(e, BIG1);
            const word a_xor_b = a ^ b;
            const word t2 = big_sigma(a, BIG0) + (b ^ (a_xor_b & b_xor_c));
            b_xor_c = a_xor_b;
            h = g;
            g = f;
            f = e;
            e = d + t1;
            d = c;
            c = b;
            b = a;
            a = t1 + t2;
            if (k + 16 < end)
                w[t] += small_sigma(w[(t + 1) % 16], SMALL0) + w[(t + 9) % 16] +
                        small_sigma(w[(t + 14) % 16], SMALL1);
        }
    }
    const word result[8] = {a, b, c, d, e, f, g, h};
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        state[i] += result[i];
}
