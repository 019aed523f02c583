# flatpak-builder --user --install --install-deps-from=flathub build-flatpak packaging/linux/io.github.qipan.Qipan.yml
id: io.github.qipan.Qipan
runtime: org.gnome.Platform
runtime-version: '49'
sdk: org.gnome.Sdk
command: qipan
finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  - --device=dri
  - --socket=pulseaudio
  - --share=network # LAN games
cleanup:
  - /include
  - /lib/pkgconfig
  - /share/aclocal
  - /share/doc
  - '*.a'
  - '*.la'
modules:
  - name: enet
    sources:
      - type: archive
        url: http://enet.bespin.org/download/enet-1.3.18.tar.gz
        sha256: 2a8a0c5360d68bb4fcd11f2e4c47c69976e8d2c85b109dd7d60b1181a4f85d36
  - name: uchardet
    buildsystem: cmake-ninja
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DCMAKE_POLICY_VERSION_MINIMUM=3.5
      - -DBUILD_BINARY=OFF
    sources:
      - type: archive
        url: https://www.freedesktop.org/software/uchardet/releases/uchardet-0.0.8.tar.xz
        sha256: e97a60cfc00a1c147a674b097bb1422abd9fa78a2d9ce3f3fdcc2e78a34ac5f0
  - name: libao
    build-options:
      cflags: -std=gnu11 -include time.h # its PulseAudio driver leaves that header out
    sources:
      - type: archive
        url: https://downloads.xiph.org/releases/ao/libao-1.2.0.tar.gz
        sha256: 03ad231ad1f9d64b52474392d63c31197b0bc7bd416e58b1c10a329a5ed89caf
  - name: qipan
    buildsystem: meson
    config-opts:
      - --libdir=lib
      - -Dtests=false
    sources:
      - type: dir
        path: ../..
        skip:
          - .git
          - build
