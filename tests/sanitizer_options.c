// What the sanitized programs assume, unless ASAN_OPTIONS says otherwise.

// Undefined behaviour traps. ASan reports that with its stack, whatever handler cmocka has set.
const char *__asan_default_options(void) {
    return "handle_sigill=2";
}
