/* system.h on Windows. */
#include "system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include <sddl.h>

void sys_start(void)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
}

double sys_clock(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

void sys_architecture(char *name, size_t size)
{
    const char *identifier = getenv("PROCESSOR_IDENTIFIER");
    (void)snprintf(name, size, "%s", identifier != NULL ? identifier : "unknown");
}

bool sys_is_terminal(FILE *file)
{
    return _isatty(_fileno(file));
}

uint64_t sys_bytes_left(FILE *file)
{
    struct _stat64 info;
    int64_t at = _ftelli64(file);
    bool known = _fstat64(_fileno(file), &info) == 0 && (info.st_mode & _S_IFREG) != 0 && at >= 0;
    return known && info.st_size > at ? (uint64_t)(info.st_size - at) : 0;
}

static HANDLE open_existing(const char *path, DWORD access)
{
    return CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0,
                       NULL);
}

static bool identify(BY_HANDLE_FILE_INFORMATION *info, const char *path)
{
    HANDLE file = open_existing(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool known = GetFileInformationByHandle(file, info);
    CloseHandle(file);
    return known;
}

bool sys_same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return identify(&first, a) && identify(&second, b) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

/* Windows expands NUL, CON and the like to the device namespace. */
static bool is_stream(const char *path)
{
    char full[MAX_PATH];
    DWORD len = GetFullPathNameA(path, sizeof full, full, NULL);
    return len > 4 && len < sizeof full && memcmp(full, "\\\\.\\", 4) == 0 &&
           strchr(full, ':') == NULL;
}

bool sys_would_replace(const char *path)
{
    return !is_stream(path) && GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

static int last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    default:
        return EIO;
    }
}

static int write_all(HANDLE file, const uint8_t *data, size_t len)
{
    for (DWORD count = 0; len > 0; data += count, len -= count) {
        if (!WriteFile(file, data, (DWORD)len, &count, NULL))
            return last_error();
    }
    return 0;
}

int sys_write_stdout(const uint8_t *data, size_t len, bool secret)
{
    (void)secret;
    return write_all(GetStdHandle(STD_OUTPUT_HANDLE), data, len);
}

static int write_new(const char *path, const uint8_t *data, size_t len, bool secret)
{
    /* All rights for the owner, none for others, and none inherited: the like of mode 0600. */
    SECURITY_ATTRIBUTES owner_only = {sizeof owner_only, NULL, FALSE};
    if (secret && !ConvertStringSecurityDescriptorToSecurityDescriptorA(
                      "D:P(A;;FA;;;OW)", SDDL_REVISION_1, &owner_only.lpSecurityDescriptor, NULL))
        return last_error();
    HANDLE file = CreateFileA(path, GENERIC_WRITE, 0, &owner_only, CREATE_NEW, 0, NULL);
    int error = file == INVALID_HANDLE_VALUE ? last_error() : write_all(file, data, len);
    LocalFree(owner_only.lpSecurityDescriptor);
    if (file == INVALID_HANDLE_VALUE)
        return error;
    if (error == 0 && !FlushFileBuffers(file))
        error = last_error();
    CloseHandle(file);
    if (error != 0)
        DeleteFileA(path);
    return error;
}

int sys_write_file(const char *path, const uint8_t *data, size_t len, bool secret, bool replace)
{
    if (is_stream(path)) {
        HANDLE stream = open_existing(path, GENERIC_WRITE);
        if (stream == INVALID_HANDLE_VALUE)
            return last_error();
        int error = write_all(stream, data, len);
        CloseHandle(stream);
        return error;
    }

    size_t size = strlen(path) + sizeof ".4294967295.tmp";
    char *temporary = malloc(size);
    if (temporary == NULL)
        return ENOMEM;
    (void)snprintf(temporary, size, "%s.%lu.tmp", path, GetCurrentProcessId());
    int error = write_new(temporary, data, len, secret);
    DWORD flags = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
    if (error == 0 && !MoveFileExA(temporary, path, flags)) {
        error = last_error();
        DeleteFileA(temporary);
    }
    free(temporary);
    return error;
}

static sys_answer read_line(HANDLE console, uint8_t *answer, size_t *len)
{
    WCHAR line[1024];
    size_t count = 0;
    WCHAR c = 0;
    for (DWORD got = 0; ReadConsoleW(console, &c, 1, &got, NULL) && got == 1 && c != L'\n';) {
        if (c != L'\r' && count++ < ARRAYSIZE(line))
            line[count - 1] = c;
    }
    int bytes = 0;
    if (count > 0 && count <= ARRAYSIZE(line))
        bytes = WideCharToMultiByte(CP_UTF8, 0, line, (int)count, (char *)answer, (int)*len, NULL,
                                    NULL);
    SecureZeroMemory(line, sizeof line);
    *len = (size_t)bytes;
    return count > 0 && bytes == 0 ? ANSWER_TOO_LONG : ASKED;
}

sys_answer sys_ask(uint8_t *answer, size_t *len, const char *prompt)
{
    DWORD usual = 0;
    if (!GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &usual))
        return NO_TERMINAL;
    HANDLE console = open_existing("CONIN$", GENERIC_READ | GENERIC_WRITE);
    if (console == INVALID_HANDLE_VALUE)
        return NO_TERMINAL;
    sys_answer result = NO_TERMINAL;
    if (GetConsoleMode(console, &usual) &&
        SetConsoleMode(console, ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT)) {
        (void)fputs(prompt, stderr);
        (void)fflush(stderr);
        result = read_line(console, answer, len);
        SetConsoleMode(console, usual);
        (void)fputs("\n", stderr);
    }
    CloseHandle(console);
    return result;
}

#endif
