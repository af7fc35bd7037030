#!/bin/sh
# usage: build.sh DOTNET COMPILER REFERENCES SDK PRODUCT SOURCE...
#
# Compiles the bot in the current folder. It calls the compiler itself: `dotnet build` takes four
# times as long, and would run whatever a project's file tells it to.
set -eu
dotnet=$1 compiler=$2 references=$3 sdk=$4 product=$5
shift 5

for library in "$references"/*.dll; do
    printf -- '-reference:"%s"\n' "$library"
done >"$product.references"

# Stack traces name a file as its author knows it, and not by its place in Fray's cache.
escaped() {
    (cd "$1" && pwd -P) | sed 's/[,=]/&&/g'
}

# With -debug+, the optimiser keeps statements apart, so that a trace blames the right line.
exec "$dotnet" "$compiler" -nologo -noconfig -utf8output -optimize -unsafe -nullable:enable \
    -deterministic -debug+ -debug:embedded -pathmap:"$(escaped .)=.,$(escaped "$sdk")=." \
    -out:"$product" @"$product.references" "${0%/*}/ImplicitUsings.cs" "$sdk"/Fray/*.cs "$@"
