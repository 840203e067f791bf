/* system.h on Windows. */
#include "system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

#include <sddl.h>
#include <shellapi.h>

#include "cli.h"

/* These two results last until the program ends. */
static WCHAR *to_wide(const char *text, int len)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, len, NULL, 0);
    WCHAR *wide = secret_memory(sizeof(WCHAR) * ((size_t)count + 1));
    MultiByteToWideChar(CP_UTF8, 0, text, len, wide, count);
    return wide;
}

static char *to_utf8(const WCHAR *wide)
{
    int count = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = secret_memory((size_t)count + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, count, NULL, NULL);
    return text;
}

char **sys_start(char **argv)
{
    SetErrorMode(SEM_NOGPFAULTERRORBOX); /* Windows Error Reporting would save a dump. */
    /* The C library's arguments have only the characters of one code page. */
    int count = 0;
    WCHAR **words = CommandLineToArgvW(GetCommandLineW(), &count);
    if (words == NULL)
        return argv;
    argv = secret_memory(sizeof *argv * ((size_t)count + 2));
    for (int i = 0; i < count; i++)
        argv[i] = to_utf8(words[i]);
    return argv;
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

static HANDLE handle_of(int fd)
{
    return (HANDLE)_get_osfhandle(fd);
}

static bool is_console(HANDLE file)
{
    DWORD mode = 0;
    return GetConsoleMode(file, &mode);
}

bool sys_is_terminal(int fd)
{
    return is_console(handle_of(fd));
}

/* The full name, in the form that has no limit of 260 characters. Windows expands NUL, CON and the
 * like to the device namespace. */
static WCHAR *full_name(const char *path)
{
    enum { ROOM = 8 };
    WCHAR *name = to_wide(path, -1);
    DWORD size = GetFullPathNameW(name, 0, NULL, NULL);
    WCHAR *full = (WCHAR *)secret_memory(sizeof(WCHAR) * (ROOM + size + 1)) + ROOM;
    if (GetFullPathNameW(name, size, full, NULL) == 0)
        return name;
    if (full[0] != L'\\')
        return wmemcpy(full - 4, L"\\\\?\\", 4);
    bool prefixed = (full[2] == L'.' || full[2] == L'?') && full[3] == L'\\';
    return prefixed ? full : wmemcpy(full - 6, L"\\\\?\\UNC", 7);
}

static bool is_device(const WCHAR *name)
{
    return wcsncmp(name, L"\\\\.\\", 4) == 0 && wcschr(name, L':') == NULL;
}

static HANDLE open_existing(const WCHAR *name, DWORD access, DWORD flags)
{
    return CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, flags, NULL);
}

static sys_file describe_handle(HANDLE file, bool inherited)
{
    BY_HANDLE_FILE_INFORMATION info;
    DWORD type = GetFileType(file);
    if (type == FILE_TYPE_CHAR)
        return (sys_file){.kind = is_console(file) ? SYS_TERMINAL : SYS_DEVICE,
                          .inherited = inherited};
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info))
        return (sys_file){.kind = SYS_PIPE, .inherited = inherited};
    bool directory = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return (sys_file){directory ? SYS_OTHER : SYS_REGULAR, inherited, info.dwVolumeSerialNumber,
                      (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
}

sys_file sys_describe(const char *path, bool for_output)
{
    if (strcmp(path, "-") == 0)
        return describe_handle(handle_of(for_output ? SYS_STDOUT : 0), true);
    /* A named pipe would take a look for its one client. */
    const WCHAR *name = full_name(path);
    if (is_device(name)) {
        bool console = _wcsicmp(name + 4, L"CON") == 0 || _wcsicmp(name + 4, L"CONOUT$") == 0;
        return (sys_file){.kind = console ? SYS_TERMINAL : SYS_DEVICE};
    }
    HANDLE file = open_existing(name, 0, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE)
        return (sys_file){.kind = GetFileAttributesW(name) == INVALID_FILE_ATTRIBUTES
                                      ? SYS_ABSENT
                                      : SYS_BROKEN_LINK};
    sys_file description = describe_handle(file, false);
    CloseHandle(file);
    return description;
}

int sys_open(const char *path)
{
    return strcmp(path, "-") == 0 ? _dup(0) : _wopen(full_name(path), _O_RDONLY | _O_BINARY);
}

void sys_close(int fd)
{
    if (fd >= 0)
        (void)_close(fd);
}

uint64_t sys_bytes_left(int fd)
{
    struct _stat64 info;
    int64_t at = _telli64(fd);
    bool known = _fstat64(fd, &info) == 0 && (info.st_mode & _S_IFREG) != 0 && at >= 0;
    return known && info.st_size > at ? (uint64_t)(info.st_size - at) : 0;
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

int sys_read(int fd, uint8_t *data, size_t *len)
{
    size_t done = 0;
    for (DWORD count = 1; done < *len && count > 0; done += count) {
        if (!ReadFile(handle_of(fd), data + done, (DWORD)(*len - done), &count, NULL) &&
            GetLastError() != ERROR_BROKEN_PIPE)
            return last_error();
    }
    *len = done;
    return 0;
}

int sys_write(int fd, const void *data, size_t len)
{
    if (len == 0 || !sys_is_terminal(fd))
        return write_all(handle_of(fd), data, len);
    const WCHAR *text = to_wide(data, (int)len);
    DWORD count = 0;
    return WriteConsoleW(handle_of(fd), text, (DWORD)wcslen(text), &count, NULL) ? 0 : last_error();
}

static int write_new(const WCHAR *path, const uint8_t *data, size_t len, bool secret)
{
    /* All rights for the owner, none for others, and none inherited: the like of mode 0600. */
    SECURITY_ATTRIBUTES owner_only = {sizeof owner_only, NULL, FALSE};
    if (secret && !ConvertStringSecurityDescriptorToSecurityDescriptorA(
                      "D:P(A;;FA;;;OW)", SDDL_REVISION_1, &owner_only.lpSecurityDescriptor, NULL))
        return last_error();
    HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, &owner_only, CREATE_NEW, 0, NULL);
    int error = file == INVALID_HANDLE_VALUE ? last_error() : write_all(file, data, len);
    LocalFree(owner_only.lpSecurityDescriptor);
    if (file == INVALID_HANDLE_VALUE)
        return error;
    if (error == 0 && !FlushFileBuffers(file))
        error = last_error();
    CloseHandle(file);
    if (error != 0)
        DeleteFileW(path);
    return error;
}

int sys_write_file(const char *path, const uint8_t *data, size_t len, bool secret, bool replace)
{
    if (strcmp(path, "-") == 0)
        return sys_write(SYS_STDOUT, data, len);
    const WCHAR *name = full_name(path);
    if (is_device(name)) {
        HANDLE stream = open_existing(name, GENERIC_WRITE, 0);
        if (stream == INVALID_HANDLE_VALUE)
            return last_error();
        int error = write_all(stream, data, len);
        CloseHandle(stream);
        return error;
    }

    /* The temporary name is not made from the file's, which may be as long as a name can be. */
    char suffix[sizeof ".neoncurve-4294967295"];
    (void)snprintf(suffix, sizeof suffix, ".neoncurve-%lu", GetCurrentProcessId());
    const WCHAR *slash = wcsrchr(name, L'\\');
    size_t directory = slash != NULL ? (size_t)(slash - name) + 1 : 0;
    WCHAR *temporary = secret_memory(sizeof(WCHAR) * (directory + sizeof suffix));
    wmemcpy(temporary, name, directory);
    wcscpy(temporary + directory, to_wide(suffix, -1));
    int error = write_new(temporary, data, len, secret);
    DWORD flags = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
    if (error == 0 && !MoveFileExW(temporary, name, flags)) {
        error = last_error();
        DeleteFileW(temporary);
    }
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
    HANDLE console = open_existing(L"CONIN$", GENERIC_READ | GENERIC_WRITE, 0);
    if (console == INVALID_HANDLE_VALUE)
        return NO_TERMINAL;
    sys_answer result = NO_TERMINAL;
    if (GetConsoleMode(console, &usual) &&
        SetConsoleMode(console, ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT)) {
        (void)sys_write(SYS_STDERR, prompt, strlen(prompt));
        result = read_line(console, answer, len);
        SetConsoleMode(console, usual);
        (void)sys_write(SYS_STDERR, "\n", 1);
    }
    CloseHandle(console);
    return result;
}

#endif
