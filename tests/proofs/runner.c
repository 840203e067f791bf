/* Calls a function of an image that the prover has linked, at the prover's own addresses.
 *
 * The input is the image and then any number of calls. A call is the entry point, the arguments
 * and the memory, which goes to the output afterwards. Numbers have 64 bits.
 */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* NOLINTBEGIN(performance-no-int-to-ptr): the addresses are the input. */
typedef uintptr_t word;
typedef void kernel(word, word, word, word, word, word, word, word, word, word);

/* Reads an address, a size and that many bytes, and puts them there. */
static char *load(size_t *size)
{
    uint64_t header[2];
    if (fread(header, sizeof header, 1, stdin) != 1)
        exit(1);
    *size = (size_t)header[1];
    char *at = mmap((void *)(word)header[0], *size, PROT_READ | PROT_WRITE | PROT_EXEC,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    if (at == MAP_FAILED || fread(at, *size, 1, stdin) != 1)
        exit(1);
    return at;
}

int main(void)
{
    size_t size;
    char *image = load(&size);
    __builtin___clear_cache(image, image + size);
    for (uint64_t a[11]; fread(a, sizeof a, 1, stdin) == 1;) {
        const char *memory = load(&size);
        ((kernel *)(word)a[0])((word)a[1], (word)a[2], (word)a[3], (word)a[4], (word)a[5],
                               (word)a[6], (word)a[7], (word)a[8], (word)a[9], (word)a[10]);
        if (fwrite(memory, size, 1, stdout) != 1)
            return 1;
    }
    return 0;
}
/* NOLINTEND(performance-no-int-to-ptr) */
