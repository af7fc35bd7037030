// Hashes that identify states and files. They catch accidents, not forgers.
#pragma once

#include <inttypes.h>
#include <stddef.h>

#define HASH_FORMAT "%016" PRIx64

// XXH3, whose results are the same on every machine and in every release.
uint64_t hash_bytes(const void *bytes, size_t size);

// The hash of more bytes, following those that gave `hash`.
uint64_t hash_more(uint64_t hash, const void *bytes, size_t size);
