// Timers, sequences and events: calls that a game arranges for itself.
//
// The engine saves and hashes what is arranged. So it names a function by its entry in the game's
// `handlers`, and keeps only plain data with it. docs/timers.md has the order of the calls.
#pragma once

#include "fray/entity.h"

// Stands for a timer, a sequence or a listener. Zero is none. A ticket never comes to mean another,
// and may be kept in the state.
typedef uint64_t fray_ticket;

#define FRAY_MAX_ATTACHED 64    // Bytes of data with one ticket.
#define FRAY_FOREVER UINT32_MAX // As a sequence's rounds.

// What goes with a ticket. NULL, in place of a pointer to one, is nothing.
typedef struct fray_attachment {
    fray_handle owner; // The ticket ends when this entity is freed.
    const void *data;  // Copied, then saved and hashed as it is: it may hold no pointer.
    size_t size;
} fray_attachment;

// One named part of an event's data.
typedef struct fray_detail {
    const char *name;
    fray_value value;
} fray_detail;

// As in `.details = FRAY_DETAILS({"damage", fray_int(3)})`.
#define FRAY_DETAILS(...) ((const fray_detail[]){__VA_ARGS__, {.name = NULL}})

// The engine's own are "phase", with the string `phase`, and "option", with `name` and `value`.
typedef struct fray_event {
    const char *name;
    const fray_detail *details; // Ended by an entry without a name. May be NULL.
    fray_handle entity;         // The one that it is about, if any.
} fray_event;

// Why a handler is called. It lasts until the handler returns.
typedef struct fray_cause {
    fray_ticket ticket;      // Zero for a handler that listens by its `event`.
    fray_handle owner;       // Zero, or an entity that exists.
    const void *data;        // The attached bytes, then zeros up to the most; aligned for any type.
    uint32_t round;          // Of a timer or a sequence, from 0.
    uint32_t step;           // Of a sequence, from 0.
    const fray_event *event; // For a listener; else NULL.
} fray_cause;

// An entry of a game's `handlers`. Its call may change the state.
typedef struct fray_handler {
    const char *name;
    void (*call)(fray_context *fray, void *state, const fray_cause *cause);
    const char *event; // An event that it hears in every match, from the start. May be NULL.
} fray_handler;

// A wait in seconds, then a call. With no handler it only waits, as before the next round.
typedef struct fray_step {
    double wait;
    const char *handler;
} fray_step;

// A list of steps, ended by an empty one.
#define FRAY_STEPS(...) ((const fray_step[]){__VA_ARGS__, {.handler = NULL}})

// These six are for calls that may change the state.

// Each calls a handler at the start of the tick in which its time falls, with fray_time at that
// time: once, again and again, or step by step for some rounds.
fray_ticket fray_after(fray_context *fray, double seconds, const char *handler,
                       const fray_attachment *attachment);
fray_ticket fray_every(fray_context *fray, double seconds, const char *handler,
                       const fray_attachment *attachment);
fray_ticket fray_sequence(fray_context *fray, const fray_step *steps, uint32_t rounds,
                          const fray_attachment *attachment);

// Calls a handler for each event of this name from now on.
fray_ticket fray_listen(fray_context *fray, const char *event, const char *handler,
                        const fray_attachment *attachment);

// Calls the event's listeners, and returns when they all have.
void fray_emit(fray_context *fray, const fray_event *event);

// Ends a ticket. Returns whether it was pending.
bool fray_cancel(fray_context *fray, fray_ticket ticket);

// Whether a ticket has not ended.
bool fray_is_pending(const fray_context *fray, fray_ticket ticket);

// The seconds until a timer's or a sequence's next step, or FRAY_NEVER if it has none.
double fray_time_left(const fray_context *fray, fray_ticket ticket);

// The value of an event's detail, or an absent one.
fray_value fray_event_detail(const fray_event *event, const char *name);
