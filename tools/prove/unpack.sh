# shellcheck shell=bash
# The parts of a virtual machine that has no disk. They need no root.

# unpack RELEASE FOLDER PACKAGE...: downloads packages of $ARCH, with what they depend on, and installs nothing.
unpack() {
    local apt=$2.apt package
    [[ ! -e $2/done ]] || return 0
    mkdir -p "$apt"/{lists,archives}/partial "$2"/usr/{bin,lib,lib64}
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(own_mirror) $1 main" >"$apt/sources.list"
    local options=(-y --no-install-recommends -o Dir::State::status=/dev/null -o "Dir::State::lists=$apt/lists"
        -o "Dir::Cache=$apt" -o "Dir::Etc::sourcelist=$apt/sources.list" -o Dir::Etc::sourceparts=-
        -o Debug::NoLocking=true -o "APT::Architecture=${ARCH:-amd64}" -o "APT::Architectures=${ARCH:-amd64}")
    quietly apt-get "${options[@]}" update
    quietly apt-get "${options[@]}" install --download-only "${@:3}"
    ln -sfn -t "$2" usr/{bin,lib,lib64}
    for package in "$apt"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$2"
    done
    rm -r "$apt"
    mkdir -p "$2"/{dev,proc,sys,tmp,shared}
    touch "$2/done"
}

# make_initramfs KERNEL BUSYBOX FILE: KERNEL is a folder in which one is unpacked.
make_initramfs() {
    local tree=$3.tree version
    version=$(basename "$1"/lib/modules/*)
    rm -rf "$tree"
    mkdir -p "$tree"/{bin,modules}
    cp "$2" "$tree/bin"
    cp "$(dirname "${BASH_SOURCE[0]}")/guest-init" "$tree/init"
    /sbin/depmod -b "$1" "$version"
    /sbin/modprobe -d "$1" -S "$version" --show-depends -a virtio_pci 9pnet_virtio 9p virtio-gpu virtio_net |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r module; do
        cp "$module" "$tree/modules"
        basename "$module" >>"$tree/modules/order"
    done
    (cd "$tree" && find . | cpio --quiet -o -H newc) >"$3"
}
