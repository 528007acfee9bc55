# shellcheck shell=bash disable=SC2154
# Part of ./dev: the presets, and the suites for other compilers and systems.

# need_conda FOLDER PACKAGE... installs the newest versions, unless the folder has them already.
need_conda() {
  [[ ! -f $1/packages.txt || $(<"$1/packages.txt") != "${*:2}" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "dev: this needs micromamba on PATH, to install ${*:2} from conda-forge" >&2
    exit 1
  fi
  echo "dev: installing ${*:2} from conda-forge" >&2
  micromamba create -y -q -p "$PWD/$1" --override-channels -c conda-forge "${@:2}" >&2
  echo "${*:2}" >"$1/packages.txt"
}

# CMake takes each tool as one program, so each of zig's gets a script.
need_zig() {
  need_conda build/zig zig=0.15
  local tool flags home=$PWD/build/zig
  mkdir -p "$home/macos"
  for tool in cc c++ ar ranlib; do
    [[ ! -x $home/macos/zig-$tool ]] || continue
    flags=
    [[ $tool != c* ]] || flags='-target aarch64-macos.13.3'
    printf '#!/usr/bin/env bash\nZIG_GLOBAL_CACHE_DIR=%q exec %q %s "$@"\n' \
      "$home/cache" "$home/bin/zig" "$tool $flags" >"$home/macos/zig-$tool"
    chmod +x "$home/macos/zig-$tool"
  done
}

configure() {
  local wrapper=()
  case $1 in
    default | shared-core) need "${build_packages[@]}" ;;
    check) need "${build_packages[@]}" "${check_packages[@]}" ;;
    clang) need "${build_packages[@]}" "${check_packages[@]}" clang ;;
    asan | tsan) need "${build_packages[@]}" "${check_packages[@]}" clang libclang-rt-dev ;;
    arm64) need "${build_packages[@]}" g++-aarch64-linux-gnu qemu-user ;;
    mingw) need "${build_packages[@]}" g++-mingw-w64-x86-64-posix wine wine64 ;;
    windows)
      need "${build_packages[@]}" g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev llvm
      tools/windows/libraries.sh build/windows-libraries "$cores"
      ;;
    macos)
      need "${build_packages[@]}" file
      need_zig
      ;;
    latest)
      need "${build_packages[@]}" "${check_packages[@]}"
      need_conda build/latest-libraries fmt libhwy
      ;;
    wasm)
      need "${build_packages[@]}" emscripten
      # Emscripten's own modules, which a Node.js from elsewhere does not look for.
      export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
      wrapper=(emcmake)
      ;;
  esac
  ${wrapper[@]+"${wrapper[@]}"} cmake --preset "$1" --log-level=WARNING >/dev/null
  sed -n 's/^MOTE_EDITOR_NOTE:INTERNAL=\(..*\)/dev: \1/p' "$(folder_of "$1")/CMakeCache.txt" >&2
}

# same_fingerprint PRESET COMMAND...
same_fingerprint() {
  build "$1" mote_fingerprint
  echo "$1:"
  tests/compat/check_hashes.sh "${@:2}"
}

# Sets `reference` to the command that other builds are held to: MOTE_REFERENCE, or that of g++.
need_reference() {
  reference=${MOTE_REFERENCE:-build/bin/mote}
  [[ -n ${MOTE_REFERENCE:-} ]] || build check mote_cli
}

# same_scenes PRESET
same_scenes() {
  need_reference
  build "$1" mote_cli
  tests/compat/same_scenes.sh 'scalar sse4 avx2 avx512' "$reference" "$PWD/build-$1/bin/mote"
}

test_clang() {
  same_fingerprint clang build-clang/bin/mote_fingerprint
  same_scenes clang
}

test_latest() {
  same_fingerprint latest build-latest/bin/mote_fingerprint
  build latest mote_base_tests
  build-latest/bin/mote_base_tests --gtest_brief=1
  same_scenes latest
}

test_macos() {
  build macos mote_fingerprint mote_libc
  file build-macos/bin/mote_fingerprint | grep 'Mach-O 64-bit arm64 executable'
  # The command needs libraries that cannot be had for macOS, but its system calls can be compiled.
  printf '#include "%s"\n' "$PWD"/src/platform/{,posix/}*.cpp >build-macos/platform.cpp
  build/zig/macos/zig-c++ -std=c++20 -Wall -Werror -Isrc -c build-macos/platform.cpp \
    -o build-macos/platform.o
  echo "macos: the core compiles and links, and src/platform compiles; nothing was run"
}

test_wasm() { same_fingerprint wasm node build-wasm/bin/mote_fingerprint.js; }
test_arm64() { same_fingerprint arm64 qemu-aarch64 build-arm64/bin/mote_fingerprint; }
test_mingw() { same_fingerprint mingw tests/package/wine.sh build-mingw/bin/mote_fingerprint.exe; }

# Leaves mote-c.dll, which needs no DLL but Windows' own, in build/windows-dll. Its import library,
# its headers and the licences of what it contains are beside it.
build_windows_dll() {
  build windows mote_dll
  local folder=build/windows-dll
  rm -rf $folder
  mkdir -p $folder/{include/mote,lib}
  cp build-windows/bin/mote-c.dll $folder
  # Both MSVC and MinGW read an import library of this form.
  llvm-dlltool -m i386:x86-64 -D mote-c.dll -d <(sed 's/ @[0-9]*//' build-windows/mote-c.def) \
    -l $folder/lib/mote-c.lib
  cp include/mote/*.h $folder/include/mote
  cp LICENSE $folder/LICENSE.txt
  cp -r build/windows-libraries/root/licences $folder
  cp cmake/DejaVu-LICENSE.txt $folder/licences/dejavu.txt
}

# Sets `windows_zip` to the file that it makes.
package_windows() {
  need zip
  build_windows_dll
  build windows mote_cli mote_editor
  local name program stage=build-windows/zip
  name=mote-$(project_version)-windows-x64
  rm -rf $stage
  mkdir $stage
  cp -r build/windows-dll "$stage/$name"
  for program in mote.exe mote-edit.exe; do
    x86_64-w64-mingw32-strip -o "$stage/$name/$program" build-windows/bin/$program
  done
  cp tools/windows/README.txt docs/scene.schema.json "$stage/$name"
  (cd $stage && zip -q -r -X "$name.zip" "$name")
  windows_zip=build/$name.zip
  mv "$stage/$name.zip" "$windows_zip"
  echo "The package is in $PWD/$windows_zip"
}

test_windows() {
  need wine wine64 unzip make ffmpeg imagemagick xvfb xauth xdotool libgl1 libgl1-mesa-dri \
    libgtest-dev bsdutils
  need_reference
  package_windows
  build windows mote_windows_tests
  tests/package/wine.sh build-windows/bin/mote_windows_tests.exe --gtest_brief=1
  same_fingerprint windows tests/package/wine.sh build-windows/bin/mote_fingerprint.exe
  tests/package/windows/ffmpeg.sh build/windows-libraries "$cores"
  tests/package/windows/run.sh "$windows_zip" "$reference" build/windows-libraries/ffmpeg/ffmpeg.exe
}
