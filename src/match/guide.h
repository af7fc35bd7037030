// A guide: the passages that a match has declared in its level, and the graph that follows.
//
// Only the passages are state. A game without the capability "movement" has no guide.
#pragma once

#include "base/reader.h"
#include "match/entity_table.h"
#include "navigation/graph.h"

struct match;

struct guide {
    struct buffer features;
    struct graph *graph; // NULL until it is needed. The terrain is open while there is one.
    struct terrain terrain;
    bool is_wanted; // Somebody has needed a graph in this match.
};

void guide_create(struct entities *entities);
void guide_free(struct entities *entities);

// For a new level.
void guide_clear(struct entities *entities);

// Whether one of the contract's functions may go ahead. If not, it fails the context.
bool guide_is_at_hand(fray_context *fray, const struct entities *entities, const char *function);

// Builds the graph for the present passages and options, if there is none. Needs a 3D level.
struct guide *guide_ready(struct entities *entities);

// The same ahead of time, if there is reason to think that it will be needed.
void guide_prepare(struct entities *entities);

// Before a match in which a house bot may play: builds the graph if any passage is declared.
void guide_expect_bots(struct match *match);

void guide_save(const struct entities *entities, struct buffer *out);
void guide_load(struct entities *entities, struct reader *reader);
