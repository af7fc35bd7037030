// A graph's file: each mesh's spots and links as they lie, then a hash of those and of its key.
#include "navigation/atlas.h"

#include "base/hash.h"
#include "base/reader.h"

static const double MAX_COORDINATE = 1e7;

static void write_mesh(const struct mesh *mesh, struct buffer *out) {
    buffer_sized(out, mesh->spots.bytes, mesh->spots.size);
    buffer_sized(out, mesh->links.bytes, mesh->links.size);
}

void graph_write(const struct graph *graph, struct buffer *out) {
    write_mesh(&graph->fine, out);
    write_mesh(&graph->coarse, out);
    buffer_fixed64(out, hash_more(graph->key, out->bytes, out->size));
}

static bool read_array(struct reader *reader, size_t item_size, size_t most, struct buffer *out) {
    struct span bytes = reader_sized(reader);
    if (bytes.size == 0 || bytes.size % item_size != 0 || bytes.size / item_size > most) {
        return false;
    }
    out->size = 0;
    buffer_append(out, bytes.bytes, bytes.size);
    return true;
}

// No link may be in two lists, or twice in one: a search has room for each only once.
static bool has_sound_links(const struct mesh *mesh) {
    uint32_t left = mesh_link_end(mesh) - 1;
    for (uint32_t spot = 0; spot < mesh_spot_end(mesh); spot++) {
        for (uint32_t at = mesh_spot(mesh, spot)->first_link; at; at = mesh_link(mesh, at)->next) {
            if (at >= mesh_link_end(mesh) || left-- == 0) {
                return false;
            }
        }
    }
    for (uint32_t at = 1; at < mesh_link_end(mesh); at++) {
        const struct link *link = mesh_link(mesh, at);
        if (link->to == 0 || link->to >= mesh_spot_end(mesh) || link->cost == 0 ||
            link->travel > FRAY_TRAVEL_TELEPORTER) {
            return false;
        }
    }
    return true;
}

static bool read_mesh(struct reader *reader, size_t most_spots, struct mesh *mesh) {
    bool sound = read_array(reader, sizeof(struct spot), most_spots, &mesh->spots) &&
                 read_array(reader, sizeof(struct link), GRAPH_MAX_LINKS, &mesh->links) &&
                 has_sound_links(mesh) && !mesh_spot(mesh, 0)->flags &&
                 !mesh_spot(mesh, 0)->feature && !mesh_spot(mesh, 0)->region;
    for (uint32_t spot = 0; sound && spot < mesh_spot_end(mesh); spot++) {
        sound = fray_length(mesh_origin(mesh, spot)) < MAX_COORDINATE;
    }
    return sound;
}

static bool are_consistent(const struct graph *graph, const struct terrain *terrain) {
    bool sound = true;
    for (uint32_t i = 1; i < mesh_spot_end(&graph->fine); i++) {
        const struct spot *spot = mesh_spot(&graph->fine, i);
        sound &= spot->region > 0 && spot->region < mesh_spot_end(&graph->coarse) &&
                 spot->feature <= terrain->feature_count &&
                 (spot->feature || !(spot->flags & (SPOT_GATE | SPOT_LIFT)));
    }
    for (uint32_t i = 1; i < mesh_spot_end(&graph->coarse); i++) {
        uint32_t centre = mesh_spot(&graph->coarse, i)->next;
        sound &= centre > 0 && centre < mesh_spot_end(&graph->fine);
    }
    return sound;
}

struct graph *graph_read(struct span bytes, uint64_t key, const struct terrain *terrain) {
    struct reader file = reader_of(bytes);
    struct span content = reader_bytes(&file, bytes.size < 8 ? 0 : bytes.size - 8);
    if (reader_fixed64(&file) != hash_more(key, content.bytes, content.size)) {
        return NULL;
    }
    struct reader reader = reader_of(content);
    struct graph *graph = graph_create();
    graph->key = key;
    if (!read_mesh(&reader, GRAPH_MAX_SPOTS, &graph->fine) ||
        !read_mesh(&reader, GRAPH_MAX_REGIONS, &graph->coarse) || !reader_finished(&reader) ||
        !are_consistent(graph, terrain)) {
        graph_free(graph);
        return NULL;
    }
    for (uint32_t spot = 1; spot < mesh_spot_end(&graph->fine); spot++) {
        graph_file_spot(graph, spot);
    }
    return graph;
}
