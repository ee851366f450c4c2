# shellcheck shell=bash
# The packages that ./dev installs, by what they are for.

# Debian's and Ubuntu's names. Of "a|b", the first that the system offers is taken.
declare -A package_groups=(
    [build]="g++ cmake ninja-build pkgconf
        qt6-base-dev qt6-base-private-dev libqt6opengl6-dev|qt6-base-dev qt6-websockets-dev qt6-qpa-plugins qt6-wayland
        libboost1.81-dev|libboost-dev libssl-dev nlohmann-json3-dev libcli11-dev libtomlplusplus-dev
        libqrcodegencpp-dev libseccomp-dev libepoxy-dev libpng-dev libjpeg-dev libhwy-dev libpango1.0-dev libicu-dev
        libembree-dev libglm-dev libegl-mesa0 libgl1-mesa-dri libgles2 fonts-dejavu-core
        libgbm-dev libxcb1-dev libxcb-present-dev libxcb-screensaver0-dev libxcb-dpms0-dev libxcb-res0-dev libxcb-randr0-dev
        libxcb-composite0-dev libxcb-damage0-dev libxcb-shape0-dev
        libwayland-dev wayland-protocols libpulse-dev libkissfft-dev libmosquitto-dev
        libvips-dev libavformat-dev libswscale-dev libswresample-dev libpixman-1-dev libprojectm-dev
        librtmidi-dev liblo-dev zlib1g-dev"
    [test]="ccache clang chromium xvfb xdotool x11-apps openbox imagemagick zbar-tools libvterm-dev openssl
        locales-all make xscreensaver x11-utils x11-xserver-utils sway cage kwin-wayland swaylock xwayland grim dbus
        pulseaudio pulseaudio-utils ffmpeg mosquitto mosquitto-clients desktop-file-utils
        appstream man-db bash-completion zsh fish git wtype xfconf libxfconf-0-3 systemd libglib2.0-bin
        gsettings-desktop-schemas xserver-xorg-core xserver-xorg-video-dummy iproute2 libvips-tools projectm-data
        xfdesktop4 jackd2 liblo-tools libheif-plugin-x265|libheif1 libheif-plugin-aomenc|libheif1"
    [bench]="libbox2d-dev glmark2-data xscreensaver-data-extra mpv aubio-tools"
    [lint]="clang-format clang-tidy-22|clang-tidy shellcheck jq"
    [fuzz]="clang libclang-rt-dev"
    [package]="build-essential debhelper ccache"
    [prove-package]="debootstrap lintian xvfb imagemagick git"
    [prove-boot]="qemu-system-x86 openssh-client e2fsprogs curl jq"
    [prove-desktops]="systemd-container procps"
    [prove-arm64]="qemu-system-arm cpio kmod"
    [prove-browsers]="firefox-esr webkit2gtk-driver xvfb iproute2"
    [prove-pipewire]="pipewire-pulse wireplumber pulseaudio-utils dbus ffmpeg jq"
    [prove-gpu]="qemu-system-x86 qemu-system-gui busybox-static cpio kmod xvfb imagemagick jq chromium cage
        xwayland grim xserver-xorg-core curl"
    [node]="nodejs npm"
)

list_requirements() {
    cat >&2 <<'EOF'

idleglow needs a C++20 compiler, CMake 3.25, Ninja, pkg-config, and the development packages of:
  Qt 6.4 (Base with its private headers, WebSockets, and Wayland for that desktop), Boost 1.81, OpenSSL 3,
  nlohmann/json, CLI11, toml++, qrcodegen (C++), libseccomp, libepoxy, GBM, libpng, libjpeg-turbo, Highway, Pango, ICU,
  Embree 3 or 4, GLM, xcb, Wayland and its protocols, libpulse, KissFFT, libmosquitto, zlib and Pixman;
  for pictures, libvips; for video and sound files, FFmpeg; for MilkDrop, libprojectM 3; for MIDI, RtMidi; for OSC, liblo;
  and to run, Mesa's EGL and a font.
On Fedora:
  dnf builddep packaging/rpm/idleglow.spec && dnf install qt6-qtwayland mesa-dri-drivers
On Arch, they are base-devel, and the depends and makedepends of packaging/arch/PKGBUILD.
Install them, and run this again.
EOF
}

as_root() {
    if [[ $EUID -eq 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "dev: $1 needs root, and there is no sudo" >&2
        return 1
    fi
}

first_offered() {
    local name
    for name in ${1//|/ }; do
        if [[ -n $(apt-cache madison "$name") ]]; then
            echo "$name"
            return
        fi
    done
    echo "$name"
}

install_groups() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        # It goes on if the tools are there, and CMake then names any library that is not.
        if ! command -v cmake >/dev/null || ! command -v ninja >/dev/null; then
            echo "dev: packages can be installed automatically only on Debian and its relatives." >&2
            list_requirements
            exit 1
        fi
        return
    fi
    local group wanted installed missing=() chosen=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | awk '$1 == "installed" { printf " %s", $2 }')
    for group in "$@"; do
        [[ $group != node ]] || ! command -v npm >/dev/null || continue # Node is often installed another way
        for wanted in ${package_groups[$group]}; do
            [[ "$installed " == *" ${wanted%%|*} "* ]] || missing+=("$wanted")
        done
    done
    for wanted in "${missing[@]}"; do
        [[ $wanted == *"|"* && "$installed " == *" $(first_offered "$wanted") "* ]] || chosen+=("$wanted")
    done
    [[ ${#chosen[@]} -gt 0 ]] || return 0

    echo "dev: installing ${chosen[*]%%|*}" >&2
    as_root apt-get update -qq >&2 || echo "dev: going on with the package lists as they are" >&2
    for wanted in "${!chosen[@]}"; do
        [[ ${chosen[wanted]} != *"|"* ]] || chosen[wanted]=$(first_offered "${chosen[wanted]}")
    done
    if ! as_root env DEBIAN_FRONTEND=noninteractive NEEDRESTART_MODE=l \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${chosen[@]}" >&2 </dev/null; then
        echo "dev: they could not be installed. As root, run: apt-get install --no-install-recommends ${chosen[*]}" >&2
        exit 1
    fi
}
