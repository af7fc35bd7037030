// An atlas: the graphs of a loaded game. Each is built once, and kept in the depot.
#pragma once

#include "fray/level.h"
#include "navigation/graph.h"

struct atlas *atlas_open(void);
void atlas_close(struct atlas *atlas);

// The graph of a level, until it is given back. `depot` is as depot.h takes it; a new graph is put
// there only with `keep`.
struct graph *atlas_borrow(struct atlas *atlas, const fray_level *level, struct terrain *terrain,
                           const char *depot, bool keep);
void atlas_give_back(struct atlas *atlas, const struct graph *graph);

// A graph as the bytes of a file, and back. Reading gives NULL for any but a sound file that was
// made for this key, in a terrain with these features.
void graph_write(const struct graph *graph, struct buffer *out);
struct graph *graph_read(struct span bytes, uint64_t key, const struct terrain *terrain);
