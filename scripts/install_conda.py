"""Installs a package of conda-forge's in a folder, which appears only once it is whole."""

import argparse
import asyncio
import shutil
import sys
from pathlib import Path

import rattler

CHANNEL = "conda-forge"


async def install(folder: Path, package: str) -> None:
    partial = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    records = await rattler.solve(
        [CHANNEL], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(
        records, partial, alternative_target_prefix=folder, show_progress=sys.stderr.isatty()
    )
    shutil.rmtree(folder, ignore_errors=True)
    partial.rename(folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("package", help='its name and versions, such as "grpcurl 1.*"')
    arguments = parser.parse_args()
    try:
        asyncio.run(install(arguments.folder.resolve(), arguments.package))
    except Exception as error:  # rattler's errors have no common class.
        print(f"{type(error).__name__}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
