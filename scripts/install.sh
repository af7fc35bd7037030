#!/bin/sh
# Installs whatever is missing for one job: build, package, test, acceptance, toolchains, bench,
# proxies, podman, openarena or ioquake3.
set -eu
cd "$(dirname "$0")/.."
unset PREFIX DESTDIR # They are make install's, and npm would look there for its settings.

missing=""

# need PACKAGE PROBE...: notes the Debian package as missing unless the probe succeeds.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

has_node() {
    version=$(node --version) && version=${version#v} && [ "${version%%.*}" -ge 18 ]
}

# has_dotnet PROGRAM: whether it has an SDK of .NET 8 or later. The newest is listed last.
has_dotnet() {
    sdks=$("$1" --list-sdks 2>/dev/null) || return
    version=$(echo "$sdks" | tail -n 1)
    [ -n "$version" ] && [ "${version%%.*}" -ge 8 ]
}

has_header() {
    echo "#include <$1>" | "${CC:-cc}" -E -
}

# Debian 12 has only its source, which CMake compiles. Later systems have a library too.
has_llhttp() {
    pkg-config --exists libllhttp || test -f /usr/share/llhttp/llhttp.c
}

has_clang_headers() {
    echo '#include <sanitizer/asan_interface.h>' | clang -E -
}

has_fonts() {
    fc-list | grep DejaVuSans
}

probe_build() {
    need gcc command -v "${CC:-cc}"
    need libc6-dev has_header stdio.h
    need cmake command -v cmake
    need ninja-build command -v ninja
    need pkg-config command -v pkg-config
    need python3 command -v python3
    need nodejs has_node
    need npm command -v npm
    need ca-certificates test -d /etc/ssl/certs
    need liblua5.4-dev pkg-config --exists lua5.4
    need libjansson-dev pkg-config --exists jansson
    need libzip-dev pkg-config --exists libzip
    need libzstd-dev pkg-config --exists libzstd
    need libxxhash-dev pkg-config --exists libxxhash
    need libssl-dev pkg-config --exists libcrypto
    need libcurl4-openssl-dev pkg-config --exists libcurl
    need libseccomp-dev pkg-config --exists libseccomp
    need libutf8proc-dev pkg-config --exists libutf8proc
    need libuv1-dev pkg-config --exists libuv
    need libnghttp2-dev pkg-config --exists libnghttp2
    need libwslay-dev has_header wslay/wslay.h
    need node-llhttp has_llhttp
    need libsqlite3-dev pkg-config --exists sqlite3
    need libcmark-dev pkg-config --exists libcmark
    need libexpat1-dev pkg-config --exists expat
    need zlib1g-dev pkg-config --exists zlib
    need libnats-dev pkg-config --exists libnats
    need bubblewrap command -v bwrap
    need util-linux command -v prlimit
    need clang command -v clang # These two build the physics for browsers.
    need lld command -v wasm-ld
}

probe_package() {
    need dpkg-dev command -v dpkg-shlibdeps
}

probe_test() {
    probe_build
    need python3-venv python3 -c 'import ensurepip'
    need libcmocka-dev pkg-config --exists cmocka
    need g++ command -v g++
    need perl command -v perl
    need libclang-rt-dev has_clang_headers
    need clang-format command -v clang-format
    need clang-tidy command -v clang-tidy
    need lua-check command -v luacheck
    need shellcheck command -v shellcheck
    need git command -v git
    need openssl command -v openssl
    need curl command -v curl
    need iproute2 command -v ip
    need chromium command -v chromium
    need chromium-headless-shell command -v chromium-headless-shell
    need fontconfig command -v fc-list
    need fonts-dejavu-core has_fonts
}

probe_acceptance() {
    probe_package
    need mmdebstrap command -v mmdebstrap
    need lintian command -v lintian
    need man-db command -v man
    need zsh command -v zsh
    need fish command -v fish
    need qemu-system-x86 command -v qemu-system-x86_64
    need e2fsprogs test -x /sbin/mke2fs
}

probe_toolchains() {
    need python3 command -v python3
    need python3-venv python3 -c 'import ensurepip'
    need ca-certificates test -d /etc/ssl/certs
}

probe_bench() {
    probe_build
    need python3-venv python3 -c 'import ensurepip'
    need time test -x /usr/bin/time
    need chromium command -v chromium
}

give_up() {
    echo "$1" >&2
    echo "Install these Debian packages, or their equals on this system, and run make again:" >&2
    echo " $missing" >&2
    echo "Fray needs CMake 3.25, Node.js 18 and Python 3.11, or later ones." >&2
    exit 1
}

apt_get() {
    if [ "$(id -u)" -eq 0 ]; then
        DEBIAN_FRONTEND=noninteractive apt-get "$@"
    else
        sudo env DEBIAN_FRONTEND=noninteractive apt-get "$@"
    fi
}

install_packages() {
    "$1"
    [ -n "$missing" ] || return 0
    command -v apt-get >/dev/null || give_up "Some tools are missing, and this system has no apt."
    [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null ||
        give_up "Some tools are missing, and installing them takes root or sudo."

    echo "Installing with apt:$missing"
    apt_get update -qq || echo "Going on with the package lists that apt has." >&2
    # shellcheck disable=SC2086 # The list is split into its words.
    apt_get install -qq -o DPkg::Lock::Timeout=120 --no-install-recommends $missing ||
        give_up "apt failed."

    missing=""
    "$1"
    [ -z "$missing" ] || give_up "Some tools are still missing, or an old one is earlier on PATH."
}

# A folder of packages keeps a copy of the list that it was installed from, made once it is whole.
install_node_modules() {
    cmp -s package-lock.json node_modules/.installed && return
    echo "Installing with npm: package-lock.json"
    npm ci --include=dev --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed
}

install_venv() {
    venv=$1 requirements=$2
    [ -x "$venv/bin/python" ] && cmp -s "$requirements" "$venv/.installed" && return
    echo "Installing with pip: $requirements"
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$requirements"
    cp "$requirements" "$venv/.installed"
}

lacks_dotnet() {
    ! has_dotnet .tools/dotnet/lib/dotnet/dotnet && ! has_dotnet dotnet
}

# install_conda FOLDER PACKAGE
install_conda() {
    echo "Installing from conda-forge: $2"
    .venv/bin/python scripts/install_conda.py "$1" "$2"
}

install_dotnet() {
    install_conda .tools/dotnet "dotnet-sdk 10.*" && ! lacks_dotnet && return
    echo "C# bots need the .NET SDK, 8 or later, and it could not be installed." >&2
    echo "Run make toolchains again, or install it yourself, with dotnet on PATH." >&2
    return 1
}

download_packages() (
    cd "$1" && shift && apt-get download -qq "$@"
)

# unpack_packages NAME PACKAGE...: into .tools/NAME. Installing them would bring a game too, or start
# a service.
unpack_packages() {
    [ -d ".tools/$1" ] && return
    echo "Fetching $1 with apt"
    whole=.tools/$1
    partial=$whole.partial
    shift
    rm -rf "$partial" && mkdir -p "$partial" || return
    download_packages "$partial" "$@" || { apt_get update -qq && download_packages "$partial" "$@"; } || return
    for package in "$partial"/*.deb; do
        dpkg-deb -x "$package" "$partial" && rm "$package" || return
    done
    mv "$partial" "$whole"
}

case "${1:-}" in
build)
    install_packages probe_build
    install_node_modules
    ;;
package) # Only a system with dpkg gets a .deb.
    if command -v dpkg >/dev/null; then
        install_packages probe_package
    fi
    ;;
test)
    install_packages probe_test
    install_node_modules
    install_venv .venv requirements.txt
    if lacks_dotnet; then
        install_dotnet || echo "Going on without C#." >&2
    fi
    command -v nats-server >/dev/null || unpack_packages nats-server nats-server ||
        echo "Going on without NATS." >&2
    # Debian would start nginx as a service, and lacks the others.
    for package in "grpcurl 1.*" "nginx 1.*" "lua-language-server 3.*"; do
        tool=${package% *}
        if [ ! -x ".tools/$tool/bin/$tool" ] && ! command -v "$tool" >/dev/null; then
            install_conda ".tools/$tool" "$package" || echo "Going on without $tool." >&2
        fi
    done
    ;;
acceptance)
    install_packages probe_acceptance
    ;;
toolchains)
    if lacks_dotnet; then
        install_packages probe_toolchains
        install_venv .venv requirements.txt
        install_dotnet
    fi
    ;;
bench)
    install_packages probe_bench
    install_venv bench/.venv bench/requirements.txt
    (cd bench/colyseus && install_node_modules)
    if [ ! -x .tools/node/bin/node ]; then # Colyseus needs a later one than Debian has.
        install_venv .venv requirements.txt
        install_conda .tools/node "nodejs 24.*"
    fi
    command -v nats-server >/dev/null || unpack_packages nats-server nats-server
    ;;
proxies)
    unpack_packages proxies nginx caddy || echo "Going on without Debian's nginx and Caddy." >&2
    ;;
openarena)
    unpack_packages openarena openarena-data openarena-081-maps openarena-081-textures \
        openarena-085-data openarena-088-data openarena-oacmp1 ||
        echo "Going on without OpenArena's maps." >&2
    ;;
podman)
    unpack_packages podman podman conmon runc golang-github-containers-common libgpgme11 libassuan0 \
        libgpg-error0 libsubid4 libdevmapper1.02.1 libglib2.0-0 || echo "Going on without Podman." >&2
    ;;
ioquake3)
    unpack_packages ioquake3 ioquake3-server openarena-server openarena-081-misc \
        openarena-081-players openarena-081-players-mature || echo "Going on without ioq3ded." >&2
    ;;
*)
    echo "usage: scripts/install.sh build|package|test|acceptance|toolchains|bench|proxies|podman|openarena|ioquake3" >&2
    exit 2
    ;;
esac
