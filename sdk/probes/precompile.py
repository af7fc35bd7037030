"""Compiles the SDK in a folder, which no confined bot could do for the next."""

import importlib.util
import marshal
import os
import py_compile
import sys

HEADER_SIZE = 16

os.umask(0o022)
package = os.path.join(sys.argv[1], "fray_bot")
for name in os.listdir(package):
    if name.endswith(".py"):
        source = os.path.join(package, name)
        target = importlib.util.cache_from_source(source)
        py_compile.compile(
            source,
            cfile=target + ".part",
            dfile=f"/sdk/fray_bot/{name}",
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        # On a full disk, py_compile cuts the file short without a word.
        with open(target + ".part", "rb") as draft:
            marshal.loads(draft.read()[HEADER_SIZE:])
        os.replace(target + ".part", target)
