/* The same arithmetic with the carries of the avx2 back end. */
#include "base/config.h"
#include "harness/harness.h"

#if NCV_ARCH_X86_64
#define NCV_FOURQ_CARRY_FLAG
#include "fourq/test_radix64.c"
#else
TEST_ONCE(radix64_x86)
{
    test_skip("this machine is not x86-64");
}
#endif
