/* The program whose size and stack test_footprint.py measures. */
#include <neoncurve/x25519.h>

int main(void)
{
    static uint8_t shared[32];
    static const uint8_t secret[32] = {1};
    static const uint8_t peer[32] = {9};
    return ncv_x25519(shared, secret, peer);
}
