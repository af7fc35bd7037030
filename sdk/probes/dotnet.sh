#!/bin/sh
# usage: dotnet.sh DOTNET
#
# Tells Fray where this .NET really is, and what a sandbox must show of it.
set -eu
dotnet=$(readlink -f "$1")
root=${dotnet%/*}
compiler=$(printf '%s\n' "$root"/sdk/*/Roslyn/bincore | sort -V | tail -n 1)
if [ ! -d "$compiler" ]; then
    echo "the .NET in $root has no SDK"
    exit 1
fi
version=${compiler%/Roslyn/*}

echo "dotnet=$dotnet"
echo "version=.NET ${version##*/}"
echo "runtimeconfig=$compiler/csc.runtimeconfig.json"
# Conda keeps the libraries that .NET needs beside it.
if [ -d "$root/../../conda-meta" ]; then
    echo "mounts=${root%/*}"
else
    echo "mounts=$root"
fi
