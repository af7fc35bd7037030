"""The OpenAPI description, and its operations by method and path."""

import json

from harness import ROOT

DESCRIPTION = json.loads((ROOT / "docs/openapi.json").read_text())
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in DESCRIPTION["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}
