#!/bin/sh
# usage: unshare --mount enter.sh ROOT USER COMMAND...
#
# Runs a command in another system's root, from the user's home there. A chroot would not do: it
# forbids user namespaces, and so bubblewrap. The mounts go with the last process.
set -eu
root=$1 user=$2
shift 2

mount --bind "$root" "$root"
cd "$root"
mount -t proc proc proc
mount --rbind /dev dev
if [ -n "${LENT_FOLDER:-}" ]; then
    mount --bind -o ro "$LENT_FOLDER" mnt
fi
pivot_root . .
umount --lazy .

HOME=$(getent passwd "$user" | cut -d: -f6)
export HOME
cd "$HOME"
exec setpriv --reuid "$user" --regid "$user" --clear-groups "$@"
