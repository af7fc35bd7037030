#!/bin/sh
# For `fray doctor`: presses on one limit from inside a sandbox with 32 MiB of memory, 8 processes
# and 2 MiB of disk. It exits with 0 if the limit held, unless the keeper ends it first. Each trial
# is small, so that a limit which does not hold does no harm.
host_file=$2

case $1 in
user)
    [ "$(id -u)" != 0 ] && grep -q '^CapEff:[[:space:]]*0*$' /proc/self/status
    ;;
calls)
    grep -q '^Seccomp:[[:space:]]*2$' /proc/self/status && ! unshare --user true
    ;;
network)
    [ "$(grep -c : /proc/net/dev)" -ge 1 ] && [ "$(wc -l </proc/net/route)" -le 1 ]
    ;;
files)
    [ ! -s "$host_file" ] && [ ! -w / ] && [ ! -w /dev ] && [ ! -w /usr/lib ] && [ -w /tmp ] &&
        ! echo probe >/proc/self/comm
    ;;
allocation)
    dd if=/dev/zero of=/dev/null bs=8M count=1 && ! dd if=/dev/zero of=/dev/null bs=48M count=1
    ;;
memory)
    for _ in 1 2; do
        # shellcheck disable=SC2216 # Nobody reads the block, so dd holds on to it.
        dd if=/dev/zero bs=24M count=1 | sleep 5 &
    done
    wait
    ;;
processes)
    four="timeout 9 timeout 9 timeout 9 timeout 9"
    # shellcheck disable=SC2086 # Each timeout is a process, and starts the next.
    $four true && ! $four $four $four true
    ;;
disk)
    head -c 1M /dev/zero >/tmp/fits && ! head -c 2M /dev/zero >/tmp/more
    ;;
inodes)
    seq -f /tmp/%g 11000 | xargs touch && sleep 5
    ;;
leftovers)
    sleep 60 &
    ;;
*)
    exit 2
    ;;
esac
