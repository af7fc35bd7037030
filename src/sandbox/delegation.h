// FRAY_CGROUP=delegated: Fray's own cgroup is its to arrange, as under systemd's Delegate=yes.
//
// A cgroup can give its children controllers only while it holds no process itself. So Fray moves
// into a child, `main`, turns the controllers on, and makes bots' cgroups beside that child.
#pragma once

#include "base/error.h"

// Call it before any thread or process is started. It does nothing unless FRAY_CGROUP asks, and
// then sets that to the cgroup's path. On failure it unsets it, and bots do without the
// controllers.
bool delegation_accept(struct error *error);
