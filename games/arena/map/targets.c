#include "arena.h"

enum dialect map_dialect(const fray_context *fray) {
    const char *extension = strrchr(fray_current_level(fray)->name, '.');
    return extension && strcmp(extension, ".bsp") == 0 ? DIALECT_QUAKE_3 : DIALECT_QUAKE;
}

void map_fire_targets(fray_context *fray, fray_entity *entity, fray_entity *activator) {
    (void)fray, (void)entity, (void)activator;
}

void map_break(fray_context *fray, const struct hit *hit) {
    (void)fray, (void)hit;
}
