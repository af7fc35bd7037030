"""Finds the .NET SDK for the linters and the tests."""

import functools
import shutil
import subprocess
from pathlib import Path

INSTALLED = Path(__file__).resolve().parent.parent / ".tools/dotnet/lib/dotnet/dotnet"
OLDEST = 8

# With these, `dotnet` reports to nobody, looks for no updates, and leaves no process behind.
QUIET = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "MSBUILDDISABLENODEREUSE": "1",
    "UseSharedCompilation": "false",
}

# Its tools end too soon to gain from profiling themselves, or from a server's collector.
BRIEF = {"DOTNET_EnableWriteXorExecute": "0", "DOTNET_gcServer": "0", "DOTNET_TC_CallCounting": "0"}


@functools.cache
def find_dotnet() -> str | None:
    """The program of an SDK that is new enough."""
    for program in filter(None, map(shutil.which, [str(INSTALLED), "dotnet"])):
        sdks = subprocess.run([program, "--list-sdks"], capture_output=True, text=True, check=False)
        versions = [line.split(".")[0] for line in sdks.stdout.splitlines()]
        if any(version.isdigit() and int(version) >= OLDEST for version in versions):
            return program
    return None
