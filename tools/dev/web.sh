# shellcheck shell=bash disable=SC2154
# Part of ./dev: the npm package and the playground.

web_npm() { (cd web && npm --silent "$@"); }

# Makes the npm package and the playground.
build_web() {
  # The two presets share a folder, and changing between them would compile everything again.
  local preset=default
  ! grep -qs '^MOTE_BUILD_TESTS:BOOL=ON' build/CMakeCache.txt || preset=check
  build $preset mote_cli mote_built_ins
  build wasm mote_web
  command -v npm >/dev/null || need nodejs npm
  [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] ||
    web_npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
  web_npm run build
}

need_chromium() { [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need chromium; }

test_web() {
  need_chromium
  build_web
  web_npm run check
  web_npm test
  # From standard input, so that it finds the package by its name.
  (cd web && node --input-type=module - ../tests/compat/0.2 <../tests/compat/0.2/client.mjs)
}

test_browsers() {
  need_chromium
  need firefox-esr webkit2gtk-driver xvfb xauth libgl1-mesa-dri libegl1 libgles2
  build_web
  (cd web && xvfb-run -a -s "-screen 0 1280x1024x24" npm --silent run test:browsers)
}

test_games() {
  need_chromium
  build_web
  web_npm run test:games
}

bench_web() {
  need_chromium
  build check mote_bench
  build_web
  need_pixi
  web_npm run bench
}
