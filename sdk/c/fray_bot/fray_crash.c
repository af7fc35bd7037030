// What a bot leaves behind when it crashes: all of its prints, the cause, and the calls that led
// there. This file needs no call: it sets itself up before `main`.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <stdio.h>

#ifdef __linux__
#include <errno.h>
#include <link.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

enum {
    MAX_CALLS = 16,
    NULL_REACH = 1 << 16,      // Nothing is ever mapped below this address.
    OVERFLOW_REACH = 64 << 20, // How far past the stack's end a large local array may land.
    HANDLER_STACK_SIZE = 1 << 17,
};

static const struct {
    int number;
    const char *cause;
} SIGNALS[] = {
    {SIGSEGV, "an invalid memory access (SIGSEGV)"},
    {SIGBUS, "an invalid memory access (SIGBUS)"},
    {SIGFPE, "a division by zero, or one that overflowed (SIGFPE)"},
    {SIGILL, "undefined behaviour that the compiler foresaw (SIGILL)"},
    {SIGTRAP, "undefined behaviour that the compiler foresaw (SIGTRAP)"},
    {SIGABRT, "it aborted (SIGABRT)"},
};
#define SIGNAL_COUNT (sizeof SIGNALS / sizeof *SIGNALS)

// Gathered at the start, as a signal's handler may call very little.
static struct {
    char path[4096];
    uintptr_t bias;      // What loading added to the file's addresses.
    uintptr_t low, high; // Its code.
    uintptr_t stack_top, stack_size;
} program;

struct trace {
    bool past_handler;
    size_t count;
    char addresses[MAX_CALLS][2 * sizeof(uintptr_t) + 1];
};

static void say(const char *text) {
    ssize_t ignored = write(STDERR_FILENO, text, strlen(text));
    (void)ignored;
}

static const char *find_cause(const siginfo_t *signal) {
    uintptr_t address = (uintptr_t)signal->si_addr;
    if (signal->si_signo == SIGSEGV && signal->si_code == SEGV_MAPERR && address < NULL_REACH) {
        return "it followed a NULL pointer (SIGSEGV)";
    }
    if (signal->si_signo == SIGSEGV && program.stack_size > 0 &&
        program.stack_top - address < program.stack_size + OVERFLOW_REACH) {
        return "a stack overflow, from deep recursion or large local arrays (SIGSEGV)";
    }
    size_t place = 0;
    while (SIGNALS[place].number != signal->si_signo) {
        place++;
    }
    return SIGNALS[place].cause;
}

// Keeps the calls within the bot's own program, from the one that the signal interrupted.
static _Unwind_Reason_Code note_call(struct _Unwind_Context *context, void *data) {
    struct trace *trace = data;
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    trace->past_handler |= interrupted != 0;
    bool is_entry = _Unwind_GetRegionStart(context) == getauxval(AT_ENTRY); // It calls `main`.
    if (trace->past_handler && !is_entry && address >= program.low && address < program.high) {
        address -= program.bias + (interrupted ? 0 : 1); // A call returns to what follows it.
        char *digits = trace->addresses[trace->count++];
        for (size_t i = 2 * sizeof address; i > 0; i--, address >>= 4) {
            digits[i - 1] = "0123456789abcdef"[address & 15];
        }
    }
    return trace->count < MAX_CALLS ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// addr2line comes with the linker. Where it is missing, the bot's author gets the command.
static void show_calls(struct trace *trace) {
    char *words[3 + MAX_CALLS + 1] = {(char[]){"addr2line"}, (char[]){"-Cfipse"}, program.path};
    for (size_t i = 0; i < trace->count; i++) {
        words[3 + i] = trace->addresses[i];
    }
    say("The calls that led there, the latest first:\n");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, words[0], NULL, NULL, words, environ) == 0 &&
        waitpid(child, &status, 0) == child && status == 0) {
        return;
    }
    for (char **word = words; *word; word++) {
        say(*word);
        say(word[1] ? " " : "\n");
    }
}

static void report_crash(int number, siginfo_t *signal, void *context) {
    (void)context;
    say("\nThe bot crashed: ");
    say(find_cause(signal));
    say(".\n");
    struct trace trace = {0};
    _Unwind_Backtrace(note_call, &trace);
    if (trace.count > 0) {
        show_calls(&trace);
    }
    raise(number); // The handler was for one use, so this ends the bot as the signal would have.
}

// The first object is the program.
static int find_code(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size;
    (void)data;
    program.bias = object->dlpi_addr;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type == PT_LOAD && (object->dlpi_phdr[i].p_flags & PF_X)) {
            program.low = program.bias + object->dlpi_phdr[i].p_vaddr;
            program.high = program.low + object->dlpi_phdr[i].p_memsz;
        }
    }
    return 1;
}

static void study_program(void) {
    dl_iterate_phdr(find_code, NULL);
    if (readlink("/proc/self/exe", program.path, sizeof program.path - 1) < 0) {
        snprintf(program.path, sizeof program.path, "%s", program_invocation_name);
    }
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        program.stack_top = (uintptr_t)__builtin_frame_address(0);
        program.stack_size = limit.rlim_cur;
    }
}

// The handler has a stack of its own, as the bot's may be full. A sanitizer's handlers stay.
static void catch_crashes(void) {
    static char memory[HANDLER_STACK_SIZE];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = sizeof memory}, NULL);
    }
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i].number, NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_sigaction = report_crash;
            action.sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
            sigaction(SIGNALS[i].number, &action, NULL);
        }
    }
}
#endif

// Output to a pipe is held back by default, and a bot that crashes or hangs would take it along.
__attribute__((constructor)) static void prepare(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __linux__
    study_program();
    catch_crashes();
#endif
}
