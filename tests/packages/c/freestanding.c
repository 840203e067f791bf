/* A program with no C library: it supplies all that the library asks of its surroundings. */
#include "known_answers.h"

/* The accesses are volatile so that the loops are not turned into calls of these functions. */

void *memmove(void *to, const void *from, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        size_t at = (uintptr_t)to < (uintptr_t)from ? i : len - 1 - i;
        ((volatile uint8_t *)to)[at] = ((const uint8_t *)from)[at];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t len)
{
    return memmove(to, from, len);
}

void *memset(void *to, int value, size_t len)
{
    while (len--)
        ((volatile uint8_t *)to)[len] = (uint8_t)value;
    return to;
}

int memcmp(const void *a, const void *b, size_t len)
{
    int difference = 0;
    for (size_t i = 0; i < len && !difference; i++)
        difference = ((const volatile uint8_t *)a)[i] - ((const uint8_t *)b)[i];
    return difference;
}

static int fill_with(void *user, uint8_t *out, size_t len)
{
    memset(out, *(uint8_t *)user, len);
    return 0;
}

static int only_the_callers_generator_works(void)
{
    uint8_t value = 0x5a, pub[32], secret[32];
    ncv_rng rng = {fill_with, &value};
    return ncv_x25519_keygen(pub, secret, NULL) == NCV_ERR_RANDOM &&
           ncv_x25519_keygen(pub, secret, &rng) == NCV_OK && secret[1] == value;
}

void start(void)
{
    int failed = !(CHECKS && only_the_callers_generator_works());
#ifdef __arm__ /* Linux's exit, which qemu-user answers on any ARM processor. */
    __asm__ volatile("mov r0, %0\n\tmovs r7, #1\n\tsvc #0" : : "r"(failed) : "r0");
#endif
    (void)failed;
}
