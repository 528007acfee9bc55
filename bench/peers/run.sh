#!/usr/bin/env bash
# usage: run.sh PEER ITEMS
#
# Runs a peer, and prints its best nanoseconds for each item and the number of items that it was
# found to have. The exit status is 3 if it is not installed; `./dev bench --peers` installs it.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export NODE_PATH=$here/../../build/peers/node_modules LIBGL_ALWAYS_SOFTWARE=1

# After an error in a script, the engines wait for ever.
limit=(timeout --foreground 600)

has() { "$@" >/dev/null 2>&1 || exit 3; }
has_module() { has node -e "require.resolve('$1')"; }

case $1 in
  rebound-direct | rebound-tree)
    has python3 -c 'import rebound'
    command=(python3 "$here/bodies.py" "${1#rebound-}")
    ;;
  love)
    has hash love xvfb-run
    command=(xvfb-run -a "${limit[@]}" love "$here/love")
    ;;
  godot)
    has hash godot3-runner xvfb-run
    command=(xvfb-run -a -s '-screen 0 640x480x24' "${limit[@]}" godot3-runner
      --path "$here/godot" --audio-driver Dummy --fixed-fps 60 -s fountain.gd)
    ;;
  pixi)
    has_module @pixi/particle-emitter
    command=(node "$here/pixi.cjs")
    ;;
  skia)
    has_module @napi-rs/canvas
    command=(node "$here/skia.cjs")
    ;;
  *)
    echo "run.sh: there is no peer called $1" >&2
    exit 2
    ;;
esac

if said=$("${command[@]}" "$2" 2>&1) && [[ $said =~ result\ ([0-9.]+\ [0-9.]+) ]]; then
  echo "${BASH_REMATCH[1]}"
else
  echo "$said" >&2
  exit 1
fi
