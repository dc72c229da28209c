/* scanf_s and its kin, for a program that was written in Visual Studio. It must compile as C90 and
 * as C++. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef int errno_t;

/* Scans `text`, or else `stream`. A size follows the buffer of each %c, %s and %[. */
static int gridtrial_scan(FILE *stream, const char *text, const char *format, ...) {
    void *to[16] = {0};
    const char *at = format;
    int count = 0;
    va_list given;
    va_start(given, format);
    while (count < 16 && (at = strchr(at, '%')) && *++at) {
        const int is_stored = *at != '*' && *at != '%';
        at += strspn(at, "*0123456789hljztL");
        if (is_stored)
            to[count++] = va_arg(given, void *);
        if (is_stored && strchr("cs[", *at))
            (void)va_arg(given, unsigned);
        at += *at != '\0';
    }
    va_end(given);
#define GRIDTRIAL_FOUR(i) to[i], to[i + 1], to[i + 2], to[i + 3]
#define GRIDTRIAL_ALL GRIDTRIAL_FOUR(0), GRIDTRIAL_FOUR(4), GRIDTRIAL_FOUR(8), GRIDTRIAL_FOUR(12)
    return text ? sscanf(text, format, GRIDTRIAL_ALL) : fscanf(stream, format, GRIDTRIAL_ALL);
}

static char *gets_s(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin))
        return NULL;
    line[strcspn(line, "\n")] = '\0';
    return line;
}

static errno_t strcpy_s(char *to, size_t size, const char *from) {
    return (size_t)snprintf(to, size, "%s", from) >= size;
}

static errno_t strcat_s(char *to, size_t size, const char *from) {
    return strcpy_s(to + strlen(to), size - strlen(to), from);
}

#define scanf_s(...) gridtrial_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(stream, ...) gridtrial_scan(stream, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) gridtrial_scan(NULL, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define memcpy_s(to, size, from, count) (memcpy(to, from, count), 0)
#define memmove_s(to, size, from, count) (memmove(to, from, count), 0)
#define fopen_s(opened, path, mode) (!(*(opened) = fopen(path, mode)))
#define freopen_s(opened, path, mode, stream) (!(*(opened) = freopen(path, mode, stream)))
#define _countof(array) (sizeof(array) / sizeof *(array))

#ifdef __cplusplus
/* There an array's size may be left out. */
template <size_t size> char *gets_s(char (&line)[size]) {
    return gets_s(line, size);
}
template <size_t size> errno_t strcpy_s(char (&to)[size], const char *from) {
    return strcpy_s(to, size, from);
}
template <size_t size> errno_t strcat_s(char (&to)[size], const char *from) {
    return strcat_s(to, size, from);
}
template <size_t size, class... T>
int sprintf_s(char (&to)[size], const char *format, T... values) {
    return snprintf(to, size, format, values...);
}
template <class... T> int sprintf_s(char *to, size_t size, const char *format, T... values) {
    return snprintf(to, size, format, values...);
}
#else
#define sprintf_s snprintf
#endif
