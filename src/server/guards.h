// Guards: they keep tokens off the open network, and other sites from acting through a browser.
#pragma once

#include "server/routes.h"

// The request as its sender made it: behind a proxy, these believe the X-Forwarded headers.
const char *guards_address(const struct visit *visit);
const char *guards_host(const struct visit *visit); // With its port, if it has one.
bool guards_see_tls(const struct visit *visit);

// Adds the headers that confine a response of this kind.
void guards_confine(struct visit *visit, enum route_kind kind);

// Returns false after refusing or redirecting the visit.
bool guards_admit(struct visit *visit);
