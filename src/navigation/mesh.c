#include "navigation/mesh.h"

enum {
    SHUNNED_COST = 20000,
    MAX_COST = 1 << 30,
};

void mesh_open(struct mesh *mesh) {
    *mesh = (struct mesh){0};
    buffer_append(&mesh->spots, &(struct spot){0}, sizeof(struct spot));
    buffer_append(&mesh->links, &(struct link){0}, sizeof(struct link));
}

void mesh_free(struct mesh *mesh) {
    buffer_free(&mesh->spots);
    buffer_free(&mesh->links);
}

uint32_t mesh_add_spot(struct mesh *mesh, fray_vector origin, unsigned flags) {
    struct spot spot = {{(float)origin.x, (float)origin.y, (float)origin.z},
                        .flags = (uint8_t)flags};
    buffer_append(&mesh->spots, &spot, sizeof spot);
    return mesh_spot_end(mesh) - 1;
}

void mesh_add_link(struct mesh *mesh, uint32_t from, uint32_t to, double seconds, unsigned travel,
                   unsigned detail) {
    struct link link = {to, mesh_spot(mesh, from)->first_link,
                        (uint16_t)clamped(seconds * 1000, 1, UINT16_MAX), (uint8_t)travel,
                        (uint8_t)detail};
    mesh_spot(mesh, from)->first_link = mesh_link_end(mesh);
    buffer_append(&mesh->links, &link, sizeof link);
}

uint32_t mesh_find_link(const struct mesh *mesh, uint32_t from, uint32_t to) {
    uint32_t link = mesh_spot(mesh, from)->first_link;
    while (link && mesh_link(mesh, link)->to != to) {
        link = mesh_link(mesh, link)->next;
    }
    return link;
}

// A binary heap, with the least on top. An entry has a rank in its high half and a spot in its low.
struct heap {
    uint64_t *entries;
    size_t count;
};

static void heap_push(struct heap *heap, uint64_t entry) {
    size_t at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        heap->entries[at] = heap->entries[(at - 1) / 2];
    }
    heap->entries[at] = entry;
}

static uint64_t heap_pop(struct heap *heap) {
    uint64_t *entries = heap->entries;
    uint64_t top = entries[0];
    uint64_t last = entries[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += entries[child + 1] < entries[child];
        if (last <= entries[child]) {
            break;
        }
        entries[at] = entries[child];
    }
    entries[at] = last;
    return top;
}

// Each link is followed once at most, which bounds the heap.
static void begin(struct search *search, const struct mesh *mesh) {
    size_t size = mesh_spot_end(mesh) * sizeof(struct visit);
    if (search->number == UINT32_MAX) {
        search->number = 0;
        search->visits.size = 0;
    }
    buffer_grow_zeroed(&search->visits, size);
    buffer_reserve(&search->heap, (mesh_link_end(mesh) + 1) * sizeof(uint64_t));
    search->number++;
}

static bool is_allowed(const struct quest *quest, const struct spot *spot) {
    bool allowed = quest->region_count == 0;
    for (uint32_t i = 0; i < quest->region_count; i++) {
        allowed |= quest->regions[i] == spot->region;
    }
    return allowed;
}

static uint32_t guess(const struct mesh *mesh, const struct quest *quest, uint32_t spot) {
    if (quest->speed == 0) {
        return 0;
    }
    fray_vector way = fray_subtract(mesh_origin(mesh, spot), mesh_origin(mesh, quest->to));
    return (uint32_t)lesser(fray_length(vector_flat(way)) * 1000 / quest->speed, MAX_COST);
}

static void spread(struct search *search, const struct mesh *mesh, const struct quest *quest,
                   uint32_t from, struct heap *heap) {
    struct visit *visits = BUFFER_ITEMS(&search->visits, struct visit);
    uint32_t most = quest->most_cost ? quest->most_cost : MAX_COST;
    for (uint32_t at = mesh_spot(mesh, from)->first_link; at; at = mesh_link(mesh, at)->next) {
        const struct link *link = mesh_link(mesh, at);
        struct visit *visit = &visits[link->to];
        uint32_t cost = visits[from].cost + link->cost + (at == quest->shunned ? SHUNNED_COST : 0);
        if ((visit->search == search->number && (visit->done || visit->cost <= cost)) ||
            !is_allowed(quest, mesh_spot(mesh, link->to))) {
            continue;
        }
        uint32_t rank = cost + guess(mesh, quest, link->to);
        if (rank <= most) {
            *visit = (struct visit){search->number, cost, from, at, false};
            heap_push(heap, (uint64_t)rank << 32 | link->to);
        }
    }
}

uint32_t search_run(struct search *search, const struct mesh *mesh, const struct quest *quest) {
    begin(search, mesh);
    struct visit *visits = BUFFER_ITEMS(&search->visits, struct visit);
    struct heap heap = {BUFFER_ITEMS(&search->heap, uint64_t), 0};
    visits[quest->from] = (struct visit){.search = search->number};
    heap_push(&heap, quest->from);
    while (heap.count > 0) {
        uint32_t spot = (uint32_t)heap_pop(&heap);
        if (spot == quest->to) {
            return spot;
        }
        if (!visits[spot].done) {
            visits[spot].done = true;
            search->work++;
            spread(search, mesh, quest, spot, &heap);
        }
    }
    return 0;
}

void search_free(struct search *search) {
    buffer_free(&search->visits);
    buffer_free(&search->heap);
}
