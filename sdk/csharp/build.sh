#!/bin/sh
# usage: build.sh DOTNET SDK_FOLDER OUTPUT_FOLDER SOURCE...
#
# Compiles a bot into OUTPUT_FOLDER/bot.dll. It calls the compiler itself: `dotnet build` takes four
# times as long, and would run whatever a project's file tells it to.
set -eu
dotnet=$1 sdk=$2 output=$3
shift 3
here=$(dirname "$0")
root=$(dirname "$(readlink -f "$(command -v "$dotnet")")")

newest() {
    printf '%s\n' "$@" | sort -V | tail -n 1
}

compiler=$(newest "$root"/sdk/*/Roslyn/bincore/csc.dll)
references=$(newest "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/net*)
if [ ! -f "$compiler" ] || [ ! -d "$references" ]; then
    echo "The .NET in $root has no SDK. Install one, or run: make toolchains" >&2
    exit 127
fi

for library in "$references"/*.dll; do
    printf '"-reference:%s"\n' "$library"
done >"$output/references.rsp"

"$dotnet" "$compiler" -nologo -noconfig -utf8output -optimize -unsafe -nullable:enable \
    -deterministic -debug:embedded -out:"$output/bot.dll" @"$output/references.rsp" \
    "$here/ImplicitUsings.cs" "$sdk"/Fray/*.cs "$@"
rm "$output/references.rsp"
sed "s/DOTNET_VERSION/${references##*/net}.0/" "$here/bot.runtimeconfig.json" \
    >"$output/bot.runtimeconfig.json"
