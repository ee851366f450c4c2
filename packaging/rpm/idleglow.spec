# For Fedora: rpmbuild -tb idleglow-VERSION.tar.gz

# Plugins are no libraries for others to link.
%global __provides_exclude_from ^%{_libdir}/idleglow/.*$

Name:           idleglow
Version:        0.2.0
Release:        1%{?dist}
Summary:        Live visualiser, screensaver and kiosk display
License:        MIT
Source0:        %{name}-%{version}.tar.gz
# Embree is for these alone.
ExclusiveArch:  x86_64 aarch64

BuildRequires:  gcc-c++
BuildRequires:  cmake >= 3.25
BuildRequires:  ninja-build
BuildRequires:  systemd-rpm-macros
BuildRequires:  desktop-file-utils
BuildRequires:  boost-devel >= 1.81
BuildRequires:  cli11-devel
BuildRequires:  embree-devel
BuildRequires:  glm-devel
BuildRequires:  json-devel >= 3.11
BuildRequires:  kiss-fft-devel
BuildRequires:  libqrcodegencpp-devel
BuildRequires:  openssl-devel >= 3
BuildRequires:  qt6-qtbase-devel >= 6.4
BuildRequires:  qt6-qtbase-private-devel
BuildRequires:  qt6-qtwebsockets-devel
BuildRequires:  tomlplusplus-devel
BuildRequires:  pkgconfig(epoxy)
BuildRequires:  pkgconfig(gbm)
BuildRequires:  pkgconfig(libhwy)
BuildRequires:  pkgconfig(libjpeg)
BuildRequires:  pkgconfig(libmosquitto) >= 2
BuildRequires:  pkgconfig(libpng)
BuildRequires:  pkgconfig(libpulse)
BuildRequires:  pkgconfig(libseccomp)
BuildRequires:  pkgconfig(icu-i18n)
BuildRequires:  pkgconfig(pangocairo)
BuildRequires:  pkgconfig(libavcodec)
BuildRequires:  pkgconfig(libavformat)
BuildRequires:  pkgconfig(libswresample)
BuildRequires:  pkgconfig(libswscale)
BuildRequires:  pkgconfig(liblo)
BuildRequires:  pkgconfig(libprojectM)
BuildRequires:  pkgconfig(pixman-1)
BuildRequires:  pkgconfig(rtmidi)
BuildRequires:  pkgconfig(vips-cpp)
BuildRequires:  pkgconfig(zlib)
BuildRequires:  pkgconfig(wayland-client)
BuildRequires:  pkgconfig(wayland-protocols) >= 1.27
BuildRequires:  pkgconfig(wayland-scanner)
BuildRequires:  pkgconfig(xcb)
BuildRequires:  pkgconfig(xcb-composite)
BuildRequires:  pkgconfig(xcb-damage)
BuildRequires:  pkgconfig(xcb-dpms)
BuildRequires:  pkgconfig(xcb-present)
BuildRequires:  pkgconfig(xcb-randr)
BuildRequires:  pkgconfig(xcb-res)
BuildRequires:  pkgconfig(xcb-screensaver)
BuildRequires:  pkgconfig(xcb-shape)

# Loaded at run time, where rpm cannot see them.
Requires:       qt6-qtwayland%{?_isa}
Requires:       libglvnd-egl%{?_isa}
Requires:       libglvnd-gles%{?_isa}
Requires:       libglvnd-opengl%{?_isa}
Requires:       mesa-libEGL%{?_isa}
Requires:       mesa-dri-drivers%{?_isa}
Requires:       dejavu-sans-fonts
Requires:       dejavu-sans-mono-fonts
Requires:       hicolor-icon-theme
Recommends:     (ffmpeg or ffmpeg-free)
Suggests:       (xorg-x11-server-Xorg or cage)
Suggests:       xscreensaver-base

%description
idleglow shows fires, bouncing balls, ray-traced models and shaders in a window
or a terminal, as a screensaver, or on a kiosk display. A phone can switch the
effects, change them and play with them. Each effect is a plugin that runs in a
sandbox.

%package devel
Summary:        SDK for idleglow's plugins
BuildArch:      noarch
Requires:       %{name} = %{version}-%{release}
Requires:       cmake
Requires:       gcc-c++
Requires:       libstdc++-static
Requires:       make

%description devel
What is needed to write an effect in C or C++: the headers, the CMake and
pkg-config files, and the templates for "idleglow new".

%prep
%autosetup

%build
%cmake -G Ninja -DCMAKE_BUILD_TYPE=Release
%cmake_build

%install
%cmake_install

%check
desktop-file-validate %{buildroot}%{_datadir}/applications/*.desktop

%preun
# Without its program, a kiosk would fail for ever.
if [ "$1" -eq 0 ] && grep -qsE '^ExecStart=(/usr/bin/)?idleglow ' \
    %{_sysconfdir}/systemd/system/multi-user.target.wants/idleglow-kiosk@*.service; then
    idleglow kiosk disable || :
fi

%postun
# After an upgrade, a kiosk that went on with the old program would start the new runners.
if [ "$1" -ge 1 ] && [ -d /run/systemd/system ]; then
    systemctl try-restart 'idleglow-kiosk@*.service' || :
fi

%files
%dir %{_docdir}/idleglow
%license %{_docdir}/idleglow/LICENSE
%doc %{_docdir}/idleglow/README.md
%doc %{_docdir}/idleglow/CHANGELOG.md
%doc %{_docdir}/idleglow/CONTRIBUTING.md
%doc %{_docdir}/idleglow/docs/
%{_bindir}/idleglow
%{_libdir}/idleglow/
%{_libexecdir}/idleglow/
%{_libexecdir}/xscreensaver/
%{_unitdir}/idleglow-kiosk@.service
%{_userunitdir}/idleglow-idle.service
%dir %{_datadir}/idleglow
%dir %{_datadir}/idleglow/examples
%{_datadir}/idleglow/examples/shaders/
%{_datadir}/applications/idleglow*.desktop
%{_datadir}/applications/screensavers/
%{_datadir}/xscreensaver/
%{_datadir}/icons/hicolor/scalable/apps/idleglow.svg
%{_datadir}/metainfo/*.metainfo.xml
%{_datadir}/bash-completion/
%{_datadir}/fish/
%{_datadir}/zsh/
%{_mandir}/man1/idleglow.1*

%files devel
%{_includedir}/idleglow/
%{_datadir}/cmake/idleglow/
%{_datadir}/pkgconfig/idleglow.pc
%{_datadir}/idleglow/examples/plugins/
%{_datadir}/idleglow/template/

%changelog
* Thu Dec 31 2026 The idleglow authors <idleglow@example.invalid> - 0.2.0-1
- See CHANGELOG.md

* Fri Dec 25 2026 The idleglow authors <idleglow@example.invalid> - 0.1.0-1
- First package
