# shellcheck shell=bash
# An emulated virtual machine that boots the system in $root with systemd. Its files are in $work.
# shellcheck disable=SC2154 # the trial sets root and work

# make_bootable PACKAGE...: with these too. "tester" can log in by SSH, and use sudo.
make_bootable() {
    apt_get install linux-image-amd64 systemd-sysv libpam-systemd dbus udev openssh-server sudo xserver-xorg e2fsprogs "$@"
    apt_get clean
    rm -f "$work/key"
    ssh-keygen -q -N '' -t ed25519 -f "$work/key"
    install -D -m 644 "$work/key.pub" "$root/home/tester/.ssh/authorized_keys"
    echo 'tester ALL=NOPASSWD: ALL' >"$root/etc/sudoers.d/tester"
    echo localhost >"$root/etc/hostname"
    echo '127.0.0.1 localhost' >"$root/etc/hosts"
    echo '/dev/vda / ext4 defaults 0 1' >"$root/etc/fstab"
    printf '[Match]\nType=ether\n[Network]\nAddress=10.0.2.15/24\nGateway=10.0.2.2\n' >"$root/etc/systemd/network/wired.network"
    quietly inside systemctl enable systemd-networkd
}

make_machine() {
    rm -f "$work"/{disk,monitor.in,monitor.out}
    mkfs.ext4 -q -d "$root" "$work/disk" 5G
    mkfifo "$work/monitor.in"
    touch "$work/monitor.out"
    port=$(free_port)
    page_port=$(free_port)
    trap 'jobs -p | xargs -r kill -KILL 2>/dev/null || true' EXIT
}

vm() {
    ssh -F none -q -i "$work/key" -p "$port" -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
        -o ConnectTimeout=60 -o ServerAliveInterval=20 -o BatchMode=yes \
        -o ControlMaster=auto -o ControlPersist=60 -o "ControlPath=$work/ssh" tester@127.0.0.1 "$@"
}

power_on() {
    qemu-system-x86_64 -accel tcg -cpu Nehalem -smp 2 -m 4G -drive "file=$work/disk,format=raw,if=virtio" \
        -kernel "$root/vmlinuz" -initrd "$root/initrd.img" -append "root=/dev/vda console=ttyS0 mitigations=off" \
        -device VGA,xres=800,yres=600 -display none -serial "file:$work/console.log" -monitor "pipe:$work/monitor" \
        -nic "user,model=virtio-net-pci,restrict=on,hostfwd=tcp:127.0.0.1:$port-:22,hostfwd=tcp:127.0.0.1:$page_port-:7469" &
    machine=$!
    eventually vm true
}

pull_plug() {
    kill -KILL "$machine"
    wait "$machine" 2>/dev/null || true
}

tell_qemu() { echo "$*" >"$work/monitor.in"; }

# screenshot NAME
screenshot() {
    rm -f "$work/$1.png"
    tell_qemu screendump "$work/$1.png" -f png
    eventually identify -regard-warnings "$work/$1.png"
}

# is_moving NAME: it leaves the picture under that name.
is_moving() {
    screenshot before
    sleep 1
    screenshot "$1"
    has_picture "$work/$1.png" && ! cmp -s "$work/before.png" "$work/$1.png"
}
