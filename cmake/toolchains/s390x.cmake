# Clang with Debian's libraries for s390x, which is big-endian; tests run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR s390x)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET s390x-linux-gnu)
set(CMAKE_ASM_COMPILER_TARGET s390x-linux-gnu)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-s390x)
