// Telling whether a text is JSON, without building what it holds.
#pragma once

#include <stdbool.h>

// True for most JSON that programs write, and for nothing that Jansson would refuse. It has no
// opinion on escapes, exponents, long numbers, deep nesting or characters beyond ASCII.
bool json_is_plainly_sound(const char *text);
