# shellcheck shell=bash
# A clean Debian system in the folder $root, with an ordinary user, "tester". It needs root.
# shellcheck disable=SC2154 # the trial sets root

# in_namespaces COMMAND...: no mount and no process of COMMAND outlives it.
in_namespaces() { unshare --mount --pid --fork --kill-child --mount-proc "$@"; }

# The folder is mounted over /, since the kernel gives no user namespaces within a plain chroot.
inside() {
    # shellcheck disable=SC2016
    env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive ${http_proxy:+"http_proxy=$http_proxy"} \
        unshare --mount sh -c 'cd "$0" && mount --move . / && exec chroot . "$@"' "$root" "$@"
}

user() {
    inside setpriv --reuid tester --regid tester --init-groups env --chdir /home/tester \
        HOME=/home/tester XDG_RUNTIME_DIR=/run/tester PATH=/usr/bin "$@"
}

apt_get() { quietly inside apt-get -y --no-install-recommends "$@"; }

# make_system RELEASE: or mounts the one that is there already.
make_system() {
    local mirror
    if [[ ! -e $root/home/tester ]]; then
        mirror=$(own_mirror)
        install -d -m 755 "$root"
        quietly debootstrap --variant=minbase "$1" "$root" "$mirror"
        echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
        printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # no package starts a service
        chroot "$root" useradd --create-home --shell /bin/bash tester
    fi
    mount --bind "$root" "$root"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --rbind /sys "$root/sys"
    mount -t tmpfs -o mode=755 tmpfs "$root/run"
    mkdir "$root/run/systemd" # which systemd-analyze needs
    inside install -d -o tester -m 700 /run/tester
    apt_get update
}

# The X server is this machine's, since installing one would bring libraries that the program may have forgotten.
start_x_server() {
    rm -f "$root/display"
    Xvfb -displayfd 3 -screen 0 800x450x24 -nolisten tcp -noreset 3>"$root/display" &
    eventually test -s "$root/display"
    display=:$(<"$root/display")
    mkdir -p "$root/pictures"
}

window_has_picture() {
    import -display "$display" -window root "$root/pictures/$1.png" && has_picture "$root/pictures/$1.png"
}

# Within in_namespaces, the only processes are the trial's own.
show_pid() { grep -slx idleglow /proc/[0-9]*/comm | cut -d/ -f3 | sort -n | sed -n 1p; }
