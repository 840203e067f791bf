/* The dialects of ELF, Mach-O and COFF, for the generated .S files. Not for C.
 *
 * Including it also emits the notes that an ELF linker wants from every object, even an empty
 * one: a single object without them makes the stack executable and turns BTI and CET off.
 * These are assembler macros because Apple's AArch64 syntax takes `;` for a comment.
 */
#ifndef NCV_BASE_ASM_H
#define NCV_BASE_ASM_H
#ifdef __ASSEMBLER__
/* clang-format off */

#if defined(__aarch64__) && !defined(__AARCH64EB__) && !defined(__ILP32__)
#define NCV_ASM_AARCH64 1
#else
#define NCV_ASM_AARCH64 0
#endif
#if defined(__arm__) && !defined(__ARMEB__) && defined(__ARM_ARCH_ISA_ARM) && !defined(_WIN32)
#define NCV_ASM_ARMV7 1
#else
#define NCV_ASM_ARMV7 0
#endif
#if defined(__arm__) && !defined(__ARMEB__) && defined(__ARM_FEATURE_SIMD32) && defined(__ELF__)
#define NCV_ASM_ARMV6 1
#else
#define NCV_ASM_ARMV6 0
#endif
#if defined(__x86_64__) && !defined(__ILP32__)
#define NCV_ASM_X86_64 1
#else
#define NCV_ASM_X86_64 0
#endif

#ifdef __APPLE__
#define NCV_LOCAL(name) L##name
#define NCV_PAGE(label) label@PAGE
#define NCV_IN_PAGE(label) label@PAGEOFF
#else
#define NCV_LOCAL(name) .L##name
#define NCV_PAGE(label) label
#define NCV_IN_PAGE(label) :lo12:label
#endif

#if defined(__ELF__) || defined(__APPLE__)
#define NCV_CFI(...) __VA_ARGS__
#else
#define NCV_CFI(...)
#endif

.macro ncv_begin name
#if defined(__ELF__)
    .section .text.\name, "ax", %progbits
    .globl \name
    .hidden \name
    .type \name, %function
    .p2align 4
\name:
#elif defined(__APPLE__)
    .text
    .globl _\name
    .private_extern _\name
    .p2align 4
_\name:
#else
    .section .text$\name, "xr"
    .globl \name
    .def \name
    .scl 2
    .type 32
    .endef
    .p2align 4
\name:
#endif
#if defined(__arm__) && defined(__ELF__)
    .fnstart
#endif
    NCV_CFI(.cfi_startproc)
#if NCV_ASM_AARCH64 && defined(__ARM_FEATURE_BTI_DEFAULT)
    hint #34 /* bti c */
#elif NCV_ASM_X86_64 && defined(__CET__)
    endbr64
#endif
.endm

.macro ncv_end name
    NCV_CFI(.cfi_endproc)
#if defined(__arm__) && defined(__ELF__)
    /* As for C: an exception table would link the C++ personality routine. Debuggers use CFI. */
    .cantunwind
    .fnend
#endif
#ifdef __ELF__
    .size \name, . - \name
#endif
.endm

.macro ncv_constants name
#if defined(__ELF__)
    .section .rodata.\name, "a", %progbits
#elif defined(__APPLE__)
    .const
#else
    .section .rdata$\name, "dr"
#endif
    .p2align 4
.endm

/* Around a function that keeps its return address on the stack. */
.macro ncv_sign_return
#ifdef __ARM_FEATURE_PAC_DEFAULT
    hint #25 /* paciasp */
    NCV_CFI(.cfi_negate_ra_state)
#endif
.endm

.macro ncv_check_return
#ifdef __ARM_FEATURE_PAC_DEFAULT
    hint #29 /* autiasp */
    NCV_CFI(.cfi_negate_ra_state)
#endif
.endm

#ifdef __ELF__
.macro ncv_property type, bits
    .section .note.gnu.property, "a", %note
    .p2align 3
    .long 4, 16, 5 /* name size, data size, NT_GNU_PROPERTY_TYPE_0 */
    .asciz "GNU"
    .long \type, 4, \bits, 0
.endm

#if defined(__aarch64__) && defined(__ARM_FEATURE_BTI_DEFAULT) && defined(__ARM_FEATURE_PAC_DEFAULT)
    ncv_property 0xc0000000, 3
#elif defined(__aarch64__) && defined(__ARM_FEATURE_BTI_DEFAULT)
    ncv_property 0xc0000000, 1
#elif defined(__aarch64__) && defined(__ARM_FEATURE_PAC_DEFAULT)
    ncv_property 0xc0000000, 2
#elif defined(__x86_64__) && defined(__CET__)
    ncv_property 0xc0000002, __CET__
#endif
    .section .note.GNU-stack, "", %progbits
#elif defined(__APPLE__)
    .subsections_via_symbols
#endif
    .text

#if NCV_ASM_ARMV7
    .syntax unified
#ifdef __ELF__
    .arch armv7-a
    .fpu neon
    .eabi_attribute Tag_ABI_align_preserved, 1
    .cfi_sections .debug_frame
#endif
    .arm
#elif NCV_ASM_ARMV6
    .syntax unified
    .eabi_attribute Tag_ABI_align_preserved, 1
    .cfi_sections .debug_frame
    .thumb
#elif NCV_ASM_X86_64
    .intel_syntax noprefix
#endif

#if NCV_ASM_ARMV6
/* Two words and any two registers. The Arm instruction set would want neighbours. */
.macro ncv_pair op, first, second, base, offset
#if NCV_ASM_ARMV7
    \op \first, [\base, #\offset]
    \op \second, [\base, #\offset + 4]
#else
    \op\()d \first, \second, [\base, #\offset]
#endif
.endm
#endif

/* clang-format on */
#endif
#endif
