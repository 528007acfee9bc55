#!/usr/bin/env bash
# usage: libraries.sh FOLDER JOBS
#
# Cross-builds the libraries that mote uses into FOLDER/root, as static libraries, and gathers their
# licences in FOLDER/root/licences. The sources are Debian's, so that they are the versions that the
# Linux build uses: the bytes of a PNG depend on libdeflate's, and the pixels of text on FreeType's.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
toolchain=$here/../../cmake/MinGW.cmake
mkdir -p "$1"
cd "$1"
jobs=$2 root=$PWD/root

recipe=$(cat "$here/libraries.sh" "$here/CMakeLists.txt" "$toolchain" | cksum)
[[ ! -f recipe || $(<recipe) != "$recipe" ]] || exit 0

sources=(fmtlib freetype giflib harfbuzz highway icu imgui libdeflate libjpeg-turbo libpng1.6 libsdl2
  libwebp pugixml stringencoders tiff)
"$here/debian_source.sh" source "${sources[@]}"

# build NAME FOLDER OPTIMIZATION [CMAKE FLAG...]
build() {
  echo "dev: building $1 for Windows" >&2
  if ! {
    cmake -S "$2" -B "build/$1" -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_{INSTALL_PREFIX,FIND_ROOT_PATH}="$root" -DCMAKE_{C,CXX}_FLAGS_RELEASE="$3 -DNDEBUG" \
      -DBUILD_SHARED_LIBS=OFF "${@:4}" &&
      cmake --build "build/$1" --parallel "$jobs" && cmake --install "build/$1"
  } >"$1.log" 2>&1; then
    tail -n 40 "$1.log" >&2
    exit 1
  fi
}

# Debian has zlib for MinGW, and these libraries are headers alone.
mkdir -p "$root"/{include,lib/cmake,lib/pkgconfig,licences,share/cmake}
cp -p /usr/x86_64-w64-mingw32/include/{zlib,zconf}.h "$root/include"
cp -p /usr/x86_64-w64-mingw32/lib/libz.a "$root/lib"
sed "s|/usr/x86_64-w64-mingw32|$root|" /usr/x86_64-w64-mingw32/lib/pkgconfig/zlib.pc \
  >"$root/lib/pkgconfig/zlib.pc"
cp -rp /usr/include/{CLI,fast_float,nlohmann,toml++,utf8cpp} "$root/include"
cp -rp /usr/share/cmake/{CLI11,nlohmann_json} "$root/share/cmake"
cp -rp /usr/lib/cmake/FastFloat "$root/lib/cmake"

build fmt source/fmtlib -O2 -DFMT_{DOC,TEST}=OFF
build highway source/highway -O1 -DBUILD_TESTING=OFF -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
build pugixml source/pugixml -O1
build libpng source/libpng1.6 -O2 -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
build libjpeg source/libjpeg-turbo -O2 -DENABLE_SHARED=OFF -DWITH_{SIMD,TURBOJPEG}=OFF
build libtiff source/tiff -O1 -Dtiff-{tools,tests,contrib,docs}=OFF \
  -D{cxx,jbig,jpeg,jpeg12,lerc,libdeflate,lzma,old-jpeg,webp,zstd}=OFF
build libwebp source/libwebp -O2 \
  -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,EXTRAS,GIF2WEBP,IMG2WEBP,LIBWEBPMUX,VWEBP,WEBPINFO,WEBPMUX}=OFF
build freetype source/freetype -O1 -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ}=ON
build sdl source/libsdl2 -O1 -DSDL_LIBC=ON \
  -DSDL_{AUDIO,DIRECTX,HAPTIC,HIDAPI,JOYSTICK,OPENGLES,RENDER,SENSOR,SHARED,TEST,VULKAN}=OFF
build others "$here" -O1 -DSOURCES="$PWD/source"

for package in "${sources[@]}"; do
  cp "source/$package/debian/copyright" "$root/licences/$package.txt"
done
for package in libcli11-dev libfast-float-dev libstb-dev libtomlplusplus-dev libutfcpp-dev \
  nlohmann-json3-dev libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base; do
  cp "/usr/share/doc/$package/copyright" "$root/licences/${package%-dev}.txt"
done
for licence in Apache-2.0 GPL-3; do # the notices of Highway and of GCC's runtime refer to these
  cp "/usr/share/common-licenses/$licence" "$root/licences/$licence.txt"
done
echo "$recipe" >recipe
