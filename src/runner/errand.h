// An errand: one job that runs a game's code, done in a worker, so that a game that crashes or
// never returns is an error like any other.
#pragma once

#include "base/buffer.h"

// Nothing that it changes reaches the caller, but for its output and its error.
typedef bool errand_job(void *data, struct buffer *out, struct error *error);

// Appends the job's output, even if it fails.
bool errand_run(errand_job *job, void *data, struct buffer *out, struct error *error);
