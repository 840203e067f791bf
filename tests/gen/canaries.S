/* canaries(a, b, c, d, e) returns callee(a, b, c, d, e), and traps if that changed a callee-saved
 * register. For static ELF programs. */
    .section .note.GNU-stack, "", %progbits
    .text
    .globl canaries
    .type canaries, %function
#if defined(__aarch64__)
#define GENERAL 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
#define VECTOR 8, 9, 10, 11, 12, 13, 14, 15
canaries:
    sub sp, sp, #384
    str x30, [sp]
    .irp n, GENERAL
    str x\n, [sp, #8 * \n + 128]
    mov x\n, #-\n
    .endr
    .irp n, VECTOR
    str d\n, [sp, #8 * \n]
    mov x9, #-\n
    fmov d\n, x9
    .endr
    ldr x9, =callee
    ldr x9, [x9]
    blr x9
    .irp n, GENERAL
    cmn x\n, #\n
    b.ne 1f
    ldr x\n, [sp, #8 * \n + 128]
    .endr
    .irp n, VECTOR
    fmov x9, d\n
    cmn x9, #\n
    b.ne 1f
    ldr d\n, [sp, #8 * \n]
    .endr
    ldr x30, [sp]
    add sp, sp, #384
    ret
1:  brk #0
#elif defined(__arm__)
    .arm
    .fpu neon
canaries:
    ldr r12, [sp]
    push {r4-r11, lr}
    vpush {d8-d15}
    push {r12}
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
    mvn r\n, #\n - 1
    .endr
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    vmov.i32 d\n, #\n
    .endr
    ldr r12, =callee
    ldr r12, [r12]
    blx r12
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
    cmn r\n, #\n
    bne 1f
    .endr
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    vmov r1, r2, d\n
    cmp r1, #\n
    cmpeq r2, #\n
    bne 1f
    .endr
    pop {r12}
    vpop {d8-d15}
    pop {r4-r11, pc}
1:  udf #0
#else
canaries:
    .irp r, rbx, rbp, r12, r13, r14, r15
    push %\r
    mov $-77, %\r
    .endr
    push %rax
    call *callee(%rip)
    pop %rcx
    .irp r, r15, r14, r13, r12, rbp, rbx
    cmp $-77, %\r
    jne 1f
    pop %\r
    .endr
    ret
1:  ud2
#endif
