# shellcheck shell=bash disable=SC2154
# Part of ./dev: the presets, and the suites for other compilers and systems.

configure() {
  local wrapper=()
  case $1 in
    default) need "${build_packages[@]}" ;;
    check) need "${build_packages[@]}" "${check_packages[@]}" ;;
    clang) need "${build_packages[@]}" "${check_packages[@]}" clang ;;
    asan | tsan) need "${build_packages[@]}" "${check_packages[@]}" clang libclang-rt-dev ;;
    arm64) need "${build_packages[@]}" g++-aarch64-linux-gnu qemu-user ;;
    mingw) need "${build_packages[@]}" g++-mingw-w64-x86-64-posix wine wine64 ;;
    wasm)
      need "${build_packages[@]}" emscripten
      # Emscripten's own modules, which a Node.js from elsewhere does not look for.
      export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
      wrapper=(emcmake)
      ;;
  esac
  ${wrapper[@]+"${wrapper[@]}"} cmake --preset "$1" --log-level=WARNING >/dev/null
}

# same_fingerprint PRESET COMMAND...
same_fingerprint() {
  build "$1" mote_fingerprint
  echo "$1:"
  tests/compat/check_hashes.sh "${@:2}"
}

same_scenes() {
  build check mote_cli
  build clang mote_cli
  local file folder simd time
  for file in effects/*.toml; do
    time=1.25
    [[ $file != */galaxy.toml ]] || time=0.05 # its steps take a thousand times as long
    for simd in scalar sse4 avx2 avx512; do
      for folder in build build-clang; do
        MOTE_SIMD=$simd $folder/bin/mote simulate "$file" --time $time --stats \
          >$folder/scene.json
        MOTE_SIMD=$simd $folder/bin/mote render "$file" --time $time --size 320x240 \
          -o $folder/scene.png
      done
      diff build/scene.json build-clang/scene.json
      cmp build/scene.png build-clang/scene.png
    done
  done
  echo "clang: the same hashes and PNG bytes as g++ for every built-in scene"
}

test_clang() {
  same_fingerprint clang build-clang/bin/mote_fingerprint
  same_scenes
}

test_wasm() { same_fingerprint wasm node build-wasm/bin/mote_fingerprint.js; }
test_arm64() { same_fingerprint arm64 qemu-aarch64 build-arm64/bin/mote_fingerprint; }
test_mingw() { same_fingerprint mingw tests/package/wine.sh build-mingw/bin/mote_fingerprint.exe; }
