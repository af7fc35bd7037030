#!/bin/sh
# usage: dotnet.sh DOTNET
#
# Tells Fray where this .NET really is, which compiler it has, and what a sandbox must show of it.
set -eu

# The newest comes last, as "10.0.100 [ROOT/sdk]". This sees through a version manager's shim.
newest=$("$1" --list-sdks | tail -n 1)
version=${newest%% *}
if [ -z "$newest" ] || [ "${version%%.*}" -lt 8 ]; then
    echo "$1 has no SDK of .NET 8 or later"
    exit 1
fi
root=${newest#*\[}
root=$(readlink -f "${root%/sdk\]}")
references=$(printf '%s\n' "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/net* | sort -V | tail -n 1)
if [ ! -d "$references" ]; then
    echo "the .NET in $root has no targeting pack"
    exit 1
fi

echo "dotnet=$root/dotnet"
echo "version=.NET $version"
echo "compiler=$root/sdk/$version/Roslyn/bincore/csc.dll"
echo "references=$references"
# Conda keeps the libraries that .NET needs beside it.
if [ -d "$root/../../conda-meta" ]; then
    echo "mounts=${root%/*}"
else
    echo "mounts=$root"
fi
