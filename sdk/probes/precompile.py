"""Compiles the SDK in a folder, which no confined bot could do for the next."""

import os
import py_compile
import sys

os.umask(0o022)
package = os.path.join(sys.argv[1], "fray_bot")
for name in os.listdir(package):
    if name.endswith(".py"):
        py_compile.compile(
            os.path.join(package, name),
            dfile=f"/sdk/fray_bot/{name}",
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
