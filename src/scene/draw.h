// Checks what a game draws, and puts it in a scene.
#pragma once

#include "scene/scene.h"
#include "schema/schema.h"

bool draw_grid(struct scene *scene, double columns, double rows, struct error *error);
bool draw_background(struct scene *scene, const char *color, struct error *error);

// Each adds its unseen item.
bool draw_camera(struct scene *scene, fray_vector position, struct error *error);
bool draw_client_data(struct scene *scene, const char *json, struct error *error);

// `scratch` holds nothing that is needed afterwards.
bool draw_item(struct scene *scene, const fray_item *item, const struct type *action_type,
               struct arena *scratch, struct error *error);

// Reads "#rgb", "#rrggbb", "#rrggbbaa" or a basic name, as 0xRRGGBBAA.
bool draw_parse_color(const char *text, int32_t *color, struct error *error);
