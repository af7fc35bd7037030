// Text from formats that name no encoding, as UTF-8.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// Turns a text file into its clean form (text.h), however it was saved. It fails if that is no
// text.
bool wording_clean(struct buffer *text, struct error *error);

// A name in a binary file, which ends at its first zero byte if it has one.
const char *wording_of_name(struct span name, struct arena *arena);
