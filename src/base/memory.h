// The heap. Every size that comes from outside is checked against a limit before it gets here, so
// a refusal means that the machine is out of memory, and the process ends: see shortage.h.
// Matches run in workers, whose death costs only theirs.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *memory_zeroed(size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *memory, size_t size) __attribute__((returns_nonnull));
