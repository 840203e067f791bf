/* call_with_canaries() of watch.h, for ELF. Above the arguments on the new stack it keeps the old
 * stack pointer and the address of the canary_call, since no register can be trusted to. */
#define WORD(n) ((n) * __SIZEOF_POINTER__)
#define FUNCTION WORD(12)
#define STACK_TOP WORD(13)
#define RESULT WORD(14)
#define CLOBBERED WORD(15)
#define X18 WORD(16)
#define SAVED 128
#define SAVED_VECTORS (SAVED + 256)
#define MORE_REGISTERS (1 << 24)
#define MOST_REGISTERS (1 << 25)
#define LOW 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define HIGH 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31

    .section .note.GNU-stack, "", %progbits
    .text
    .globl call_with_canaries
    .type call_with_canaries, %function
    .p2align 2

#if defined(__aarch64__)
#define GENERAL 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
#define VECTOR 8, 9, 10, 11, 12, 13, 14, 15
call_with_canaries:
    sub sp, sp, #256
    .irp n, GENERAL, 30
    str x\n, [sp, #WORD(\n)]
    mov x\n, #-\n
    .endr
    .irp n, VECTOR
    str d\n, [sp, #WORD(\n)]
    mov x9, #-\n
    fmov d\n, x9
    .endr
    mov x10, sp
    ldr x9, [x0, #STACK_TOP]
    mov sp, x9
    stp x10, x0, [sp, #WORD(4)]
    .irp n, 0, 1, 2, 3
    ldr x9, [x0, #WORD(8 + \n)]
    str x9, [sp, #WORD(\n)]
    .endr
    ldr x16, [x0, #FUNCTION]
    .irp n, 7, 6, 5, 4, 3, 2, 1, 0
    ldr x\n, [x0, #WORD(\n)]
    .endr
    .irp n, VECTOR, 17, 18
    mov x\n, #0
    .endr
    blr x16
    .irp n, 1, 2, 3, 4, 5, 6, 7, VECTOR, 16, 17
    str x\n, [sp, #SAVED + WORD(\n)]
    .endr
    .irp n, LOW, HIGH
    str q\n, [sp, #SAVED_VECTORS + 16 * \n]
    .endr
    ldp x10, x1, [sp, #WORD(4)]
    mov sp, x10
    mov x2, #0
    .irp n, GENERAL
    add x9, x\n, #\n
    orr x2, x2, x9
    ldr x\n, [sp, #WORD(\n)]
    .endr
    .irp n, VECTOR
    fmov x9, d\n
    add x9, x9, #\n
    orr x2, x2, x9
    ldr d\n, [sp, #WORD(\n)]
    .endr
    stp x0, x2, [x1, #RESULT]
    str x18, [x1, #X18]
    ldr x30, [sp, #WORD(30)]
    add sp, sp, #256
    ret

#elif defined(__arm__)
#define GENERAL 4, 5, 6, 7, 8, 9, 10, 11
#define VECTOR 8, 9, 10, 11, 12, 13, 14, 15
    .syntax unified
    .arm
call_with_canaries:
    push {r4-r11, lr}
    vpush {d8-d15}
    ldr r1, [r0, #STACK_TOP]
    mov r2, sp
    mov sp, r1
    str r2, [sp, #WORD(8)]
    str r0, [sp, #WORD(9)]
    add r1, r0, #WORD(4)
    ldm r1, {r4-r11}
    stm sp, {r4-r11}
    .irp n, GENERAL
    mvn r\n, #\n - 1
    .endr
    .irp n, VECTOR
    mvn r1, #\n - 1
    vmov d\n, r1, r1
    .endr
    ldr r12, [r0, #FUNCTION]
    ldm r0, {r0-r3}
    blx r12
    .irp n, 1, 2, 3, 12, 14
    str r\n, [sp, #SAVED + WORD(\n)]
    .endr
    add r1, sp, #SAVED_VECTORS
    vstm r1!, {d0-d7}
    ldr r2, 2f
1:  ldr r2, [pc, r2]
    tst r2, #MORE_REGISTERS
    .fpu neon
    vstmne r1, {d16-d31}
    ldr r1, [sp, #WORD(9)]
    ldr r2, [sp, #WORD(8)]
    mov sp, r2
    str r0, [r1, #RESULT]
    mov r0, #0
    .irp n, GENERAL
    add r2, r\n, #\n
    orr r0, r0, r2
    .endr
    .irp n, VECTOR
    vmov r2, r3, d\n
    add r2, r2, #\n
    add r3, r3, #\n
    orr r0, r0, r2
    orr r0, r0, r3
    .endr
    str r0, [r1, #CLOBBERED]
    vpop {d8-d15}
    pop {r4-r11, pc}
2:  .word ncv_cpu_state - (1b + 8)

#elif defined(__x86_64__)
call_with_canaries:
    .set canary, 0
    .irp r, rbx, rbp, r12, r13, r14, r15
    .set canary, canary - 1001
    push %\r
    mov $canary, %\r
    .endr
    mov %rsp, %rax
    mov STACK_TOP(%rdi), %rsp
    mov %rax, WORD(6)(%rsp)
    mov %rdi, WORD(7)(%rsp)
    .irp n, 0, 1, 2, 3, 4, 5
    mov WORD(6 + \n)(%rdi), %rax
    mov %rax, WORD(\n)(%rsp)
    .endr
    mov FUNCTION(%rdi), %r11
    mov WORD(5)(%rdi), %r9
    mov WORD(4)(%rdi), %r8
    mov WORD(3)(%rdi), %rcx
    mov WORD(2)(%rdi), %rdx
    mov WORD(1)(%rdi), %rsi
    mov WORD(0)(%rdi), %rdi
    xor %eax, %eax
    xor %r10d, %r10d
    call *%r11
    .set at, SAVED
    .irp r, rcx, rdx, rsi, rdi, r8, r9, r10, r11
    mov %\r, at(%rsp)
    .set at, at + 8
    .endr
    .irp n, LOW
    movups %xmm\n, SAVED_VECTORS + 64 * \n(%rsp)
    .endr
    testl $(MORE_REGISTERS), ncv_cpu_state(%rip)
    jz 1f
    .irp n, LOW
    vmovups %ymm\n, SAVED_VECTORS + 64 * \n(%rsp)
    .endr
    testl $(MOST_REGISTERS), ncv_cpu_state(%rip)
    jz 1f
    .irp n, LOW, HIGH
    vmovups %zmm\n, SAVED_VECTORS + 64 * \n(%rsp)
    .endr
1:
    mov WORD(7)(%rsp), %rdi
    mov WORD(6)(%rsp), %rsp
    mov %rax, RESULT(%rdi)
    xor %eax, %eax
    .irp r, r15, r14, r13, r12, rbp, rbx
    sub $canary, %\r
    or %\r, %rax
    pop %\r
    .set canary, canary + 1001
    .endr
    mov %rax, CLOBBERED(%rdi)
    ret
#endif
