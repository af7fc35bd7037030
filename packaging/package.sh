#!/bin/sh
# usage: package.sh [FOLDER]
#
# Makes a .tar.gz of what is built, and a .deb where there is dpkg. They go into FOLDER, or build/.
set -eu
cd "$(dirname "$0")/.."
umask 022

out=${1:-build}
version=$(build/fray --version)
version=${version#fray }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

# stage FOLDER PREFIX
stage() {
    DESTDIR=$1 PREFIX=$2 packaging/prefix.sh install fray >/dev/null
}

# A package appears only once it is whole.
deliver() {
    mv "$work/$1" "$out/$1"
    echo "Wrote $out/$1"
}

make_tarball() {
    name=fray-$version-linux-$(uname -m)
    stage "$work" "/$name"
    tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -czf "$work/$name.tar.gz" "$name"
    deliver "$name.tar.gz"
}

# Debian's own places, and the settings in /etc, which dpkg keeps through an upgrade.
arrange_for_debian() (
    cd "$1"
    documents=usr/share/doc/fray
    mv usr/lib/pkgconfig usr/share
    mv usr/share/zsh/site-functions usr/share/zsh/vendor-completions
    mkdir -p etc/fray
    for service in serve worker; do
        install -m 644 "$documents/examples/$service.conf" etc/fray
        install -m 600 "$documents/examples/$service.env" etc/fray
    done
    gzip -9n usr/share/man/man1/fray.1 "$documents/changelog"
)

write_changelog() {
    printf 'fray (%s) unstable; urgency=medium\n\n  * Built from source.\n\n -- %s  %s\n' \
        "$version" "$maintainer" "$(date -R)"
}

# The packages whose code is linked in, rather than loaded.
list_built_using() {
    dpkg-query --show --showformat '${source:Package} (= ${source:Version}), ' \
        libc6-dev liblua5.4-dev node-llhttp 2>/dev/null || true
}

# dpkg's tools expect a source package's debian/ folder, with the files in debian/fray.
make_deb() {
    maintainer="${DEBFULLNAME:-The Fray authors} <${DEBEMAIL:-fray@example.org}>"
    root=$work/debian/fray
    stage "$root" /usr
    sed "/^Source:/a Maintainer: $maintainer" packaging/debian/control >"$work/debian/control"
    write_changelog | tee "$work/debian/changelog" >"$root/usr/share/doc/fray/changelog"
    cat LICENSE packaging/debian/copyright >"$root/usr/share/doc/fray/copyright"
    install -D -m 644 packaging/debian/lintian-overrides "$root/usr/share/lintian/overrides/fray"
    install -D -t "$root/DEBIAN" packaging/debian/postinst packaging/debian/prerm packaging/debian/postrm
    arrange_for_debian "$root"

    name=fray_${version}_$(dpkg --print-architecture).deb
    (
        cd "$root"
        find etc -type f -printf '/%p\n' | sort >DEBIAN/conffiles
        find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums
        cd "$work"
        dpkg-shlibdeps debian/fray/usr/lib/fray/fray
        dpkg-gencontrol -Pdebian/fray -V"fray:Built-Using=$(list_built_using)"
        dpkg-deb --root-owner-group --build debian/fray "$name" >/dev/null
    )
    deliver "$name"
}

make_tarball
if command -v dpkg >/dev/null; then
    make_deb
else
    echo "There is no .deb, as this system has no dpkg." >&2
fi
