// Jobs: programs that are run to their end, such as compilers. Unlike the runner, these calls
// block.
#pragma once

#include "base/buffer.h"
#include "sandbox/process.h"

enum {
    JOB_MAX_LOG_SIZE = 64 << 10 // The rest is dropped, and the log says so.
};

struct job {
    struct launch launch;
    int seconds;             // By the wall clock, less any time for which Fray is suspended.
    size_t max_product_size; // In bytes.
};

struct job_report {
    struct buffer log;     // Its standard output and error.
    struct buffer product; // What it wrote to PROCESS_SOCKET: the way out of a sandbox for a file.
};

// Fails with ERROR_REFUSED if the program failed or broke a limit, and the message goes on from the
// program's name: "exited with status 1". Fails with ERROR_SYSTEM if the host did. Either way, free
// the report afterwards.
bool job_run(const struct job *job, struct job_report *report, struct error *error);
void job_report_free(struct job_report *report);
