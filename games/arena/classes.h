// The classes that have code, and the fields that maps, actors and clients know by name. The files
// in actors/ add the classes that mappers use.
#pragma once

#include <fray/fray.h>

extern const fray_class CLASSES[];
extern const fray_field FIELDS[];
extern const char *const SPAWN_PARAMETERS[];
