#!/usr/bin/env bash
# usage: same_scenes.sh 'CAP...' REFERENCE COMMAND...
#
# Holds a build of mote to the hashes and the PNG bytes of another, for every built-in scene under
# each value of MOTE_SIMD.
set -euo pipefail
caps=$1 reference=$(realpath "$2")
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# take NAME COMMAND...
take() {
  "${@:2}" simulate "$scene" --time $time --stats >"$1.json"
  "${@:2}" render "$scene" --time $time --size 320x240 -o "$1.png"
}

scenes=$("$reference" list | cut -d ' ' -f 1)
for scene in $scenes; do
  time=1.25
  [[ $scene != galaxy ]] || time=0.05 # its steps take a thousand times as long
  for MOTE_SIMD in $caps; do
    export MOTE_SIMD
    take wanted "$reference"
    take found "$@"
    if ! diff wanted.json found.json || ! cmp wanted.png found.png; then
      echo "$scene differs with MOTE_SIMD=$MOTE_SIMD" >&2
      exit 1
    fi
  done
done
echo "the same hashes and PNG bytes for $(wc -w <<<"$scenes") built-in scenes, with $caps"
