// Certificates and keys that a library reads by itself, and would blame the connection for.
#pragma once

#include "base/error.h"

bool pem_file_check(const char *flag, const char *path, struct error *error);
