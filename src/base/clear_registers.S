/* void ncv_clear_registers(uint32_t state): zeroes every caller-saved register, and leaves the
 * flags independent of them. `state` is ncv_cpu_now(). On x86-64 it follows System V everywhere.
 *
 * By hand, since -fzero-call-used-regs misses what kernels and the C library leave.
 */
#include "base/asm.h"

#define MORE_REGISTERS (1 << 24)
#define MOST_REGISTERS (1 << 25)

#if NCV_ASM_AARCH64
ncv_begin ncv_clear_registers
    /* Writing a D register zeroes the rest of its vector, and pairs on a Cortex-A53. */
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movi d\n, #0
    mov x\n, #0
    .endr
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15 /* Only their low halves are the caller's. */
    fmov d\n, d\n
    mov x\n, #0
    .endr
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    movi d\n, #0
    .endr
    mov x16, #0
    subs x17, x0, x0
    ret
ncv_end ncv_clear_registers

#elif NCV_ASM_ARMV7 || NCV_ASM_ARMV6
ncv_begin ncv_clear_registers
    ands r1, r0, #MORE_REGISTERS
#if NCV_ASM_ARMV7
    beq NCV_LOCAL(without_neon)
    .irp n, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15
    vmov.i32 q\n, #0
    .endr
    b NCV_LOCAL(general)
NCV_LOCAL(without_neon):
#endif
#ifdef __ARM_FP
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    vmov d\n, r1, r1
    .endr
#endif
NCV_LOCAL(general):
    .irp n, 0, 1, 2, 3, 12
    subs r\n, r\n, r\n
    .endr
    bx lr
ncv_end ncv_clear_registers

#elif NCV_ASM_X86_64
ncv_begin ncv_clear_registers
    test edi, MORE_REGISTERS
    jz NCV_LOCAL(sse)
    vzeroupper
    test edi, MOST_REGISTERS
    jz NCV_LOCAL(sse)
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    vpxord xmm\n, xmm\n, xmm\n
    .endr
NCV_LOCAL(sse):
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    xorps xmm\n, xmm\n
    .endr
    .irp r, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d
    xor \r, \r
    .endr
    ret
ncv_end ncv_clear_registers
#endif
