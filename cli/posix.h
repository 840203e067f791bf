/* What the POSIX files of system.h share. The build asks for the GNU interfaces, for O_TMPFILE. */
#ifndef CLI_POSIX_H
#define CLI_POSIX_H

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system.h"

enum { PATH_SIZE = 4096 };

/* Where a path leads, after the links at its end. */
typedef struct {
    int descriptor; /* the open one that it names, or -1 */
    char path[PATH_SIZE];
    char directory[PATH_SIZE]; /* with its final slash */
    struct stat parent;
} place;

/* `standard` is the descriptor that "-" names. */
int find_place(place *p, const char *path, int standard);

#endif
