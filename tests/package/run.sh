#!/usr/bin/env bash
# Uses mote as a game does, from outside the checkout.
#
# usage: tests/package/run.sh [static | shared | scene | deb | fetched | small | no-exceptions]...
#
# The last two compare against the command in MOTE_REFERENCE, or else one that they build.
#
# `fetched` clones Highway from HIGHWAY_REPOSITORY, or else from a copy of Debian's source package.
# It clones stb from a copy of the installed header.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
build=$root/build-package
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
text_and_tiff='libicu|harfbuzz|freetype|tiff'
export CMAKE_GENERATOR=Ninja
cp -r "$root"/tests/package/{game,c_game} "$work"
cd "$work"

fail() {
  echo "package: $*" >&2
  exit 1
}

# Shows the output of a command only if it fails.
quietly() {
  "$@" >"$work/log" 2>&1 || {
    cat "$work/log" >&2
    fail "failed: $*"
  }
}

# build_project SOURCE FOLDER FLAG...
build_project() {
  quietly cmake -S "$1" -B "$2" "${@:3}"
  quietly cmake --build "$2"
}

# Static and shared libraries are made of the same object files, so one folder serves both.
build_mote() {
  build_project "$root" "$build" -DMOTE_WERROR=ON -DCMAKE_INSTALL_PREFIX=/usr \
    -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS="$1"
}

# Every build of core_game must print what the first did.
same_output() {
  "$@" >played.txt
  [[ -e expected.txt ]] || tee expected.txt <played.txt
  diff expected.txt played.txt || fail "$* prints something else"
}

# needs_none PATTERN FILE
needs_none() {
  ! ldd "$2" | grep -E "$1" || fail "$2 needs the libraries above"
}

renders() {
  (cd / && "$1" render solar-system --time 0.5 -o "$work/picture.png")
  file picture.png | grep -q 'PNG image' || fail "$1 renders no picture"
  mv picture.png sprite.png
}

# with_pkg_config PREFIX PROGRAM MODULES COMPILER ARGUMENT...
with_pkg_config() {
  local text flags
  text=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs "$3")
  read -ra flags <<<"$text"
  quietly "${@:4}" -o "$2" "${flags[@]}" -Wl,-rpath,"$1/lib"
}

# check_installed static|shared ON|OFF
check_installed() {
  local prefix=$work/$1
  build_mote "$2"
  quietly cmake --install "$build" --prefix "$prefix.before"
  mv "$prefix.before" "$prefix"
  ! grep -rlF "$root" "$prefix"/lib/{cmake,pkgconfig} || fail "these name the checkout"
  renders "$prefix/bin/mote"

  build_project game "$1-game" -DCMAKE_PREFIX_PATH="$prefix"
  build_project c_game "$1-c_game" -DCMAKE_PREFIX_PATH="$prefix"
  same_output "$1-game/core_game"
  "$1-game/scene_game" sprite.png
  "$1-game/full_game"
  "$1-game/both_game"
  "$1-c_game/c_game"
  needs_none 'png|toml|freetype' "$1-game/core_game"
  needs_none "$text_and_tiff" "$1-game/scene_game"
  # Debian's libtiff loads libwebp and libdeflate for itself, so for those only direct needs count.
  needs_none 'cgif|mote-output' "$1-game/full_game"
  ! readelf -d "$1-game/full_game" "$prefix"/lib/libmote-io.* | grep -E 'NEEDED.*(webp|deflate)' ||
    fail "reading scenes needs the encoders above"

  with_pkg_config "$prefix" program mote-core c++ -std=c++20 game/core_game.cpp
  same_output ./program
  with_pkg_config "$prefix" program mote-scene c++ -std=c++20 -Wl,--no-as-needed game/scene_game.cpp
  ./program sprite.png
  needs_none "$text_and_tiff" program
  with_pkg_config "$prefix" program 'mote-io mote-raster mote-gl' c++ -std=c++20 game/full_game.cpp
  ./program
  with_pkg_config "$prefix" program mote-c cc -std=c99 c_game/c_game.c
  ./program
  echo "package: the $1 libraries work through CMake and pkg-config, from C++ and C"
}

# Hides libtiff from CMake, and every package from pkg-config, which finds the text libraries.
check_scene_alone() {
  local hidden=(-DCMAKE_DISABLE_FIND_PACKAGE_{TIFF,PkgConfig}"=ON")
  build_project "$root" "$build-scene" -DMOTE_BUILD_IO=OFF -DMOTE_BUILD_SCENE=ON \
    -DCMAKE_BUILD_TYPE=None "${hidden[@]}"
  quietly cmake --install "$build-scene" --prefix "$work/scene"
  build_project game scene-game -DCMAKE_PREFIX_PATH="$work/scene" "${hidden[@]}"
  scene-game/scene_game "$root/docs/editor.png"
  needs_none "$text_and_tiff" scene-game/scene_game
  echo "package: mote::scene builds and runs without ICU, HarfBuzz, FreeType and libtiff"
}

# Each name must be mote's, and have all its parts in the headers.
check_exports() {
  local name part
  cat shared/include/mote/* | sed 's|//.*||' | grep -v MOTE_HIDDEN |
    grep -oE '\w+' | sort -u >words.txt
  nm -DC --defined-only shared/lib/libmote-*.so --format=just-symbols | grep -v '\.so:$\|^$' |
    sed -E 's/^(typeinfo( name)?|vtable) for //; s/(::operator|[([]).*//' | sort -u >names.txt
  while read -r name; do
    [[ $name == mote::* || $name == mote_* ]] || fail "$name is exported"
    for part in ${name//[:~]/ }; do
      grep -qx "$part" words.txt || fail "$name is exported"
    done
  done <names.txt
  ! sed 's|//.*||' shared/include/mote/mote.h | grep -oP '\bmote_\w+(?=\()' | grep -vxFf names.txt ||
    fail "the definitions of the C functions above lack MOTE_API"
  readelf -d shared/lib/libmote-core.so | grep -q 'SONAME.*\.so\.[0-9]' || fail "no SOVERSION"
  needs_none libmote shared/lib/libmote-c.so
  echo "package: the shared libraries export $(wc -l <names.txt) names, all public"
}

check_deb() {
  local wanted depends
  build_mote ON
  quietly cpack --config "$build/CPackConfig.cmake" -B deb
  dpkg-deb --extract deb/mote_*.deb unpacked
  for wanted in include/mote/{mote.h,world.hpp} lib/libmote-{core,scene,io,c}.so \
    lib/cmake/mote/mote-config.cmake lib/pkgconfig/mote-core.pc \
    bin/mote-edit share/doc/mote/copyright{,.dejavu}; do
    [[ -e unpacked/usr/$wanted ]] || fail "the .deb lacks $wanted"
  done
  depends=$(dpkg-deb --field deb/mote_*.deb Depends)
  for wanted in libhwy libtomlplusplus libpng libfreetype libcgif libstdc++; do
    [[ $depends == *"$wanted"* ]] || fail "the .deb does not depend on $wanted"
  done
  dpkg-checkbuilddeps -d "$depends" /dev/null
  renders "$work/unpacked/usr/bin/mote"
  echo "package: the .deb is complete, and depends on $depends"
}

# make_repository FOLDER
make_repository() {
  git -C "$1" init -q -b main
  git -C "$1" add -A
  git -C "$1" -c user.name=test -c user.email=test@example.invalid commit -qm Snapshot
}

# Leaves the system's own lists of packages alone.
highway_from_debian() {
  local list options=(-o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/apt/parts"
    -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt")
  mkdir -p apt/{parts,lists/partial}
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
    [[ ! -f $list ]] ||
      sed 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"apt/parts/${list##*/}"
  done
  quietly apt-get "${options[@]}" update
  (cd apt && quietly apt-get "${options[@]}" source highway)
  mv apt/highway-*/ highway
  make_repository highway
}

# The game has no build type, no Highway or stb, and flags that would change mote's results if they
# could.
check_fetched() {
  local highway=(-DMOTE_HIGHWAY_REPOSITORY="${HIGHWAY_REPOSITORY:-}")
  if [[ -z ${HIGHWAY_REPOSITORY:-} ]]; then
    highway_from_debian
    highway=(-DMOTE_HIGHWAY_REPOSITORY="file://$work/highway" -DMOTE_HIGHWAY_TAG=main)
  fi
  mkdir stb
  cp /usr/include/stb/stb_rect_pack.h stb
  make_repository stb
  mkdir mote
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -cT - | tar -xC mote
  make_repository mote
  build_project game fetched -DGAME_MOTE_URL="file://$work/mote" "${highway[@]}" \
    -DMOTE_STB_HEADERS=OFF -DMOTE_STB_REPOSITORY="file://$work/stb" -DMOTE_STB_TAG=main \
    -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_CXX_FLAGS='-march=native -ffast-math -ffp-contract=fast'
  [[ -e expected.txt ]] || check_installed static OFF
  same_output fetched/core_game
  needs_none hwy fetched/core_game
  grep -q -- '-O3 .*move_kernel' fetched/compile_commands.json || fail "mote is not optimised"
  [[ -z $(find fetched -name 'film.cpp.o' -o -name full_game) ]] || fail "more than the core is built"
  echo "package: a game fetches the core, Highway and stb, and its flags change nothing"
}

# plays_compiled PROGRAM
plays_compiled() {
  local mote=${MOTE_REFERENCE:-$build/bin/mote} hash
  [[ -n ${MOTE_REFERENCE:-} ]] || build_mote OFF
  "$mote" compile logo -o logo.motefx
  hash=$("$1" logo.motefx)
  "$mote" simulate logo --time 2 --stats | grep -q "\"hash\": \"$hash\"" ||
    fail "$1 has another hash"
}

# The build that docs/installing.md gives for a small game.
check_small() {
  build_project game small -DGAME_MOTE_FOLDER="$root" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_UNITY_BUILD=ON -DMOTE_SIMD_TARGETS=avx2 -DCMAKE_EXE_LINKER_FLAGS='-s -Wl,--gc-sections'
  plays_compiled small/compiled_game
  needs_none 'mote|png|jpeg|toml|libz|icu|freetype|xml' small/compiled_game
  local size
  size=$(stat -c %s small/compiled_game)
  ((size < 2000000)) || fail "a game with a compiled effect has $size bytes"
  echo "package: a game with a compiled effect has $size bytes, and needs no library of files"
}

check_no_exceptions() {
  local status=0
  build_project game plain -DGAME_MOTE_FOLDER="$root" -DCMAKE_UNITY_BUILD=ON -DMOTE_WERROR=ON \
    -DMOTE_SIMD_TARGETS= -DMOTE_ALWAYS_OPTIMIZE=OFF -DCMAKE_CXX_FLAGS='-Og -fno-exceptions -fno-rtti'
  plays_compiled plain/compiled_game
  same_output plain/core_game
  quietly cmake --build plain --target fatal_game
  plain/fatal_game >fatal.txt || status=$?
  ((status == 3)) || fail "a wrong call ended with the status $status"
  diff - fatal.txt <<'END' || fail "the errors differ without exceptions"
the effect: is cut off within its header
emitter: there is no entry 7; the next is 0
fatal: mote::World: step_rate must be from 1 to 100,000
END
  echo "package: the core and the C API work without exceptions"
}

(($# > 0)) || set -- static shared scene deb fetched small no-exceptions
for check in "$@"; do
  case $check in
    static) check_installed static OFF ;;
    shared)
      check_installed shared ON
      check_exports
      ;;
    scene) check_scene_alone ;;
    deb) check_deb ;;
    fetched) check_fetched ;;
    small) check_small ;;
    no-exceptions) check_no_exceptions ;;
    *) fail "there is no check called $check" ;;
  esac
done
