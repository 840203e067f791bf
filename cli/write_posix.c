/* sys_write_file on POSIX. */
#include "posix.h"

typedef struct {
    const uint8_t *data;
    size_t len;
    bool secret, replace;
    place place;
    char temporary[PATH_SIZE + 64];
} job;

/* Closes `fd`, and returns the first error. */
static int finish(int fd, int error)
{
    return close(fd) != 0 && error == 0 ? errno : error;
}

static int sync_to_disk(int fd)
{
#ifdef F_FULLFSYNC /* Apple's fsync leaves the data in the drive's cache. */
    if (fcntl(fd, F_FULLFSYNC) == 0)
        return 0;
#endif
    return fsync(fd) == 0 || errno == EINVAL || errno == EBADF ? 0 : errno;
}

/* The shell opened this file, with its own idea of the mode, and may be appending to it. */
static int write_descriptor(int fd, const job *j)
{
    struct stat info;
    if (fstat(fd, &info) != 0 || !S_ISREG(info.st_mode))
        return sys_write(fd, j->data, j->len);
    /* Some file systems have no modes, so only another user's file is refused. */
    if (j->secret && fchmod(fd, S_IRUSR | S_IWUSR) != 0 && info.st_uid != geteuid() &&
        (info.st_mode & (S_IRGRP | S_IROTH)) != 0)
        return EPERM;
    int error = sys_write(fd, j->data, j->len);
    if (error == 0)
        return j->secret ? sync_to_disk(fd) : 0;
    /* Takes back what was added, unless somebody else has written meanwhile. */
    off_t end = lseek(fd, 0, SEEK_END);
    if (end > info.st_size && end - info.st_size < (off_t)j->len &&
        ftruncate(fd, info.st_size) == 0)
        (void)lseek(fd, 0, SEEK_END);
    return error;
}

static int fill(int fd, const job *j)
{
    /* Where others can write, any of them could have made the old file, to be given the new one. */
    struct stat old;
    if (j->replace && (j->place.parent.st_mode & (S_IWGRP | S_IWOTH)) == 0 &&
        lstat(j->place.path, &old) == 0 && fchown(fd, old.st_uid, old.st_gid) != 0)
        (void)!fchown(fd, (uid_t)-1, old.st_gid); /* only root can give a file away */
    mode_t mask = umask(0);
    (void)umask(mask);
    (void)fchmod(fd, j->secret ? 0600 : 0666 & ~mask); /* some file systems have no modes */
    int error = sys_write(fd, j->data, j->len);
    return error != 0 ? error : sync_to_disk(fd);
}

/* Moves the temporary file into place, or removes it. */
static int publish(const job *j, int error)
{
    const char *path = j->place.path;
    if (error == 0 && j->replace) {
        error = rename(j->temporary, path) == 0 ? 0 : errno;
    } else if (error == 0 && link(j->temporary, path) != 0) {
        /* Where there are no hard links, claim the name first. */
        int claim = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
        error = claim < 0 ? errno : finish(claim, rename(j->temporary, path) == 0 ? 0 : errno);
        if (claim >= 0 && error != 0)
            (void)unlink(path);
    }
    (void)unlink(j->temporary);
    return error;
}

enum { NO_NAMELESS_FILES = -1 };

/* The file has no name until it is whole, so a command that is killed leaves nothing. */
static int write_nameless(const job *j)
{
#ifdef O_TMPFILE
    int fd = open(j->place.directory, O_WRONLY | O_TMPFILE, 0600);
    if (fd < 0)
        return NO_NAMELESS_FILES;
    char self[32];
    (void)snprintf(self, sizeof self, "/proc/self/fd/%d", fd);
    int error = fill(fd, j);
    if (error != 0 || linkat(AT_FDCWD, self, AT_FDCWD, j->place.path, AT_SYMLINK_FOLLOW) == 0)
        return finish(fd, error);
    /* No call links a file over another. */
    if (j->replace && linkat(AT_FDCWD, self, AT_FDCWD, j->temporary, AT_SYMLINK_FOLLOW) == 0)
        return finish(fd, publish(j, 0));
    error = errno == EEXIST && !j->replace ? EEXIST : NO_NAMELESS_FILES;
    return finish(fd, error);
#else
    (void)j;
    return NO_NAMELESS_FILES;
#endif
}

static int write_whole(job *j)
{
    (void)snprintf(j->temporary, sizeof j->temporary, "%s.neoncurve-%ld-%.0f", j->place.directory,
                   (long)getpid(), 1e9 * sys_clock());
    /* An interruption waits until the temporary name is gone. */
    sigset_t all;
    sigset_t before;
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, &before);
    int error = write_nameless(j);
    if (error == NO_NAMELESS_FILES) {
        int fd = open(j->temporary, O_WRONLY | O_CREAT | O_EXCL, 0600);
        error = fd < 0 ? errno : publish(j, finish(fd, fill(fd, j)));
    }
    /* The name must reach the disk too. A directory that we may not read cannot be synced. */
    int directory = error == 0 ? open(j->place.directory, O_RDONLY) : -1;
    if (directory >= 0)
        error = finish(directory, sync_to_disk(directory));
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}

int sys_write_file(const char *path, const uint8_t *data, size_t len, bool secret, bool replace)
{
    job j = {.data = data, .len = len, .secret = secret, .replace = replace};
    int error = find_place(&j.place, path, STDOUT_FILENO);
    if (error != 0)
        return error;
    int fd = j.place.descriptor;
    /* A file that is open before its end is written over, which takes --force. */
    if (fd > STDERR_FILENO && sys_bytes_left(fd) > 0 && (fcntl(fd, F_GETFL) & O_APPEND) == 0) {
        if (!replace)
            return EEXIST;
        if (ftruncate(fd, lseek(fd, 0, SEEK_CUR)) != 0)
            return errno;
    }
    if (fd >= 0)
        return write_descriptor(fd, &j);
    struct stat info;
    if (stat(path, &info) != 0 || S_ISREG(info.st_mode))
        return write_whole(&j);

    fd = open(path, O_WRONLY | O_NOCTTY);
    if (fd < 0)
        return errno;
    bool is_stream = fstat(fd, &info) == 0 && (S_ISCHR(info.st_mode) || S_ISFIFO(info.st_mode));
    return finish(fd, is_stream ? sys_write(fd, data, len) : EEXIST);
}
