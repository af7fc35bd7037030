// Errors: a code for tests and callers, and a sentence for people.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_place) __attribute__((format(printf, format_place, (format_place) + 1)))
#define VPRINTF_LIKE(format_place) __attribute__((format(printf, format_place, 0)))

enum error_code {
    ERROR_NONE,
    ERROR_USAGE,       // The request makes no sense, whatever the files hold.
    ERROR_NOT_FOUND,   // There is no such file, game or program.
    ERROR_SYSTEM,      // The operating system refused.
    ERROR_DECLARATION, // A game describes itself wrongly.
    ERROR_VALUE,       // A value breaks its declaration.
    ERROR_REFUSED,     // An action is valid, but the rules forbid it now.
    ERROR_GAME,        // A game's code went wrong.
    ERROR_DAMAGED,     // Stored bytes are not what was written.
    ERROR_MISMATCH,    // Two things that must agree do not: versions, rules or hashes.
    ERROR_BUSY,        // There is no room for more work now; there may be later.
    ERROR_FULL,        // The disk is.
};

enum {
    ERROR_MESSAGE_SIZE = 1024
};

struct error {
    enum error_code code;
    char message[ERROR_MESSAGE_SIZE]; // UTF-8; cut short if it does not fit.
};

// Each returns false, so that a function can end with `return error_set(...)`.
bool error_set(struct error *error, enum error_code code, const char *format, ...) PRINTF_LIKE(3);
bool error_set_list(struct error *error, enum error_code code, const char *format, va_list list)
    VPRINTF_LIKE(3);
bool error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_append(struct error *error, const char *format, ...) PRINTF_LIKE(2);

// Takes a folder out of every path in the message.
void error_hide_folder(struct error *error, const char *folder);

// Says what was being attempted, followed by the cause in errno.
bool error_system(struct error *error, const char *format, ...) PRINTF_LIKE(2);
