#!/bin/sh
# usage: prefix.sh install COMPONENT... | uninstall
#
# Puts what is built under $DESTDIR$PREFIX, or takes it away. The components are install.cmake's.
set -eu
cd "$(dirname "$0")/.."
umask 022

fail() {
    echo "$1" >&2
    exit 1
}

case ${PREFIX:?is empty} in
/*) ;;
\~ | \~/*) PREFIX=$HOME${PREFIX#\~} ;; # Only bash expands this itself.
*) PREFIX=$PWD/$PREFIX ;;
esac
root=${DESTDIR:-}$PREFIX

# Never share/fray: under ~/.local, that is a server's data.
remove() (
    cd "$root"
    rm -rf bin/fray lib/fray include/fray share/doc/fray lib/pkgconfig/fray.pc \
        lib/systemd/system/fray.service lib/systemd/system/fray-worker.service \
        lib/sysusers.d/fray.conf share/man/man1/fray.1 share/bash-completion/completions/fray \
        share/zsh/site-functions/_fray share/fish/vendor_completions.d/fray.fish
)

is_installed() {
    [ -f "$root/lib/fray/fray" ]
}

install_components() {
    { mkdir -p "$root" && [ -w "$root" ]; } ||
        fail "Cannot write to $root. Use sudo, or choose another place: make install PREFIX=~/.local"
    if is_installed; then
        remove # Or a file that this version no longer has would stay.
    fi
    for component; do
        cmake --install build --prefix "$PREFIX" --component "$component" --strip >/dev/null
        rm -f "build/install_manifest_$component.txt" # One of root's would stop the next install.
    done
}

if [ -d "$root" ] && [ "$(cd "$root" && pwd -P)" = "$(pwd -P)" ]; then
    fail "$root is the checkout itself. Choose another PREFIX."
fi
case $1 in
install)
    shift
    install_components "$@"
    echo "Installed $root/bin/fray"
    ;;
uninstall)
    is_installed || fail "Fray is not installed in $root. Give the PREFIX that it was installed with."
    remove
    echo "Removed Fray from $root. Its data and settings are left."
    ;;
esac
