/* Reading and replacing the configuration file. */
#include "command.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { MAX_FILE_BYTES = 1 << 20 };

char *read_text(const char *path)
{
    static char bytes[MAX_FILE_BYTES + 1];
    FILE *file = fopen(path, "rb");
    const size_t len = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (!file || ferror(file))
        refuse("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    if (len > MAX_FILE_BYTES)
        refuse("%s is longer than 1 MiB, which is the limit", path);
    if (memchr(bytes, 0, len))
        refuse("%s holds zero bytes: OpenSSL reads only ASCII or UTF-8, not UTF-16", path);
    return formatted("%.*s", (int)len, bytes);
}

/* Linux keeps these beside the mode. Programs that could no longer read the file would carry on
 * without its settings. */
static bool copy_access_rules(int to, const char *from)
{
#ifdef __linux__
    static const char *const NAMES[] = {"system.posix_acl_access", "security.selinux"};
    static char value[65536]; /* The kernel's limit. */
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        const ssize_t len = getxattr(from, NAMES[i], value, sizeof value);
        if (len > 0 && fsetxattr(to, NAMES[i], value, (size_t)len, 0) != 0 && errno != ENOTSUP)
            return false;
    }
#else
    (void)to;
    (void)from;
#endif
    return true;
}

void replace_text(const char *path, const char *old, const char *text)
{
    struct stat status;
    const char *target = realpath(path, NULL);
    if (!target || stat(target, &status) != 0 || access(target, W_OK) != 0)
        refuse("cannot write %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        refuse("%s is not a regular file", path);
    if (strcmp(read_text(target), old) != 0)
        refuse("%s was changed by another program meanwhile; try again", path);

    sigset_t all; /* No signal may leave the temporary file behind. */
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    char *temporary = formatted("%s.XXXXXX", target);
    const int fd = mkstemp(temporary);
    if (fd < 0)
        refuse("cannot create a file beside %s: %s", target, strerror(errno));
    FILE *file = fdopen(fd, "wb");
    if (file && fputs(text, file) >= 0 && fflush(file) == 0 &&
        fchown(fd, status.st_uid, status.st_gid) == 0 && fchmod(fd, status.st_mode & 07777) == 0 &&
        copy_access_rules(fd, target) && fsync(fd) == 0 && fclose(file) == 0 &&
        rename(temporary, target) == 0)
        return;
    const int cause = errno;
    unlink(temporary);
    refuse("cannot replace %s: %s", target, strerror(cause));
}
