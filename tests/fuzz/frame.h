// What the fuzzers' targets share.
//
// A target is a file fuzz_NAME.c that defines `void fuzz_NAME(const uint8_t *bytes, size_t size)`.
// All are one program, which finds the function by the flag --target=NAME.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// What must hold whatever the input is. If it does not, that is a finding.
#define REQUIRE(condition) ((condition) ? (void)0 : frame_fail(__FILE__, __LINE__, #condition))

_Noreturn void frame_fail(const char *file, int line, const char *what);

// For a call that the input gives no reason to fail.
#define REQUIRE_DONE(call, error) \
    ((call) ? (void)0 : frame_fail(__FILE__, __LINE__, (error)->message))

// A refusal has a code, and a message in UTF-8. The error must have been zeroed before the call.
void frame_require_refusal(const struct error *error);

// A file's name leads nowhere outside its folder.
void frame_require_within(const char *name, struct arena *arena);

// A folder that is removed at exit. The user's cache is elsewhere in it.
const char *frame_folder(void);

// Writes a file there, whose name may have folders in it. The path is good until the next call.
const char *frame_write(const char *name, struct span content);

// libFuzzer's entry points. Without libFuzzer, rerun.c calls them.
// NOLINTBEGIN(readability-identifier-naming)
int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
// NOLINTEND(readability-identifier-naming)
