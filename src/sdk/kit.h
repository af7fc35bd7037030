// A kit: all that somebody needs to play on a server, as a zip. It holds the SDK, a starter bot if
// the language has one, and a README.
#pragma once

#include "base/buffer.h"
#include "sdk/sdk.h"

// Appends the zip, whose bytes depend on nothing but these. `pin` is the certificate for the bot to
// trust, or empty.
bool kit_write(struct buffer *out, const struct sdk_language *language, const struct sdk_game *game,
               struct span pin, struct error *error);
