// A lease: one try at a job by a worker of the fleet, from its ticket on the board to its end.
//
// The first worker to show the ticket gets the job, and only then does its room open. That worker
// passes on its venue's notes in reports, so the room is played, watched and kept like any other.
// Each try has a new ticket, so nothing that comes twice or late can count.
#pragma once

#include "server/contest/fleet.h"
#include "server/contest/queue.h"

enum {
    LEASE_SHUN_MS = 5000 // For so long, a job is kept from the worker that has just failed it.
};

// Each direction is one stream of notes, of which a report or its answer carries a part.
struct lease {
    char ticket[TICKET_SIZE + 1];
    enum track track;
    struct shift *shift; // NULL until it is redeemed.
    int64_t heard_at;    // Or offered.
    const char *lacked;  // A language for which a worker was refused it, or NULL.
    const char *digests[FRAY_MAX_SEATS + 1];
    const char *claim; // What the worker called its request for the job, or NULL.
    struct buffer assignment;

    struct buffer inbox; // The start of a note.
    uint64_t received;
    struct buffer outbox; // What the worker has yet to confirm.
    uint64_t confirmed;
    struct arena arena;
};

// Gives the job a lease, and posts its ticket.
void lease_offer(struct job *job, enum track track);

// Does nothing for a job without one. Its room, if it had one, must have ended.
void lease_end(struct job *job);

// The job of a ticket that is open, if `shift` is NULL; else of one that it holds. Or NULL.
struct job *lease_find(const struct queue *queue, const char *ticket, const struct shift *shift);

// Starts the job, which may end at once. ERROR_MISMATCH leaves the ticket for another worker. Any
// other failure means that it is void.
bool lease_redeem(struct job *job, struct shift *shift, const char *claim, struct error *error);

// Whether this is the claim that was granted, made again as its answer was lost. If so, the lease
// is renewed.
bool lease_hear_again(struct lease *lease, const char *claim);

struct report {
    uint64_t from; // The place of these notes in the worker's stream.
    struct span notes;
    uint64_t heard; // How much it has of the server's.
};

// Appends a byte, whether anybody watches, and then the notes for the worker. The job may end.
bool lease_hear(struct job *job, const struct report *report, struct buffer *out,
                struct error *error);

// For a worker that is fetching a file, which any of its jobs that have yet to load may wait for.
void leases_renew_loading(struct queue *queue, const struct shift *shift);

// Each aborts matches, whose jobs are tried again. Only the first counts that as a failure.
void leases_expire(struct queue *queue, int64_t silent_since);
void leases_reclaim(struct queue *queue, const struct shift *shift);

// Whether no job waits for a language that every worker lacks.
bool leases_check(const struct queue *queue, struct error *error);
