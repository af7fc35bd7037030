// Finds a language's programs in its base image, and runs its probe there.
#pragma once

#include "sandbox/job.h"
#include "sandbox/toolchain.h"

// Finds the engine and the base, and defines a blank for each tool. What the image lacks is the
// host's failure.
bool toolchain_image_find_tools(const struct language *language, struct toolchain *toolchain,
                                struct arena *arena, struct error *error);

// Makes the filled words of a probe into a launch in the image. Any of them that is a file in
// {share} or {settings} is shown there.
struct launch toolchain_image_probe(const struct toolchain *toolchain, struct words command,
                                    struct arena *arena);
