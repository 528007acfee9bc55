#!/usr/bin/env bash
# Builds the examples, lets each play by itself under Xvfb, and looks for particles in its picture.
# It needs what the `check` preset does, and love, xvfb, xauth, libgl1-mesa-dri and imagemagick.
# The pictures are left in build/examples.
set -euo pipefail
cd "$(dirname "$0")/.."

cmake --preset check --log-level=WARNING >/dev/null
cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" --target mote_examples
out=$PWD/build/examples

fail() {
  echo "examples: $*" >&2
  exit 1
}

# demo PICTURE FRAMES COMMAND...: the command must print a count of events above 0.
demo() {
  local output
  rm -f "$out/$1"
  # LÖVE shows an error in its window and waits, hence the time limit.
  output=$(LIBGL_ALWAYS_SOFTWARE=1 xvfb-run -a -s '-screen 0 1024x768x24' \
    timeout 60 "${@:3}" --demo "$2" "$out/$1") || fail "${*:3} failed: $output"
  [[ $output =~ ^[1-9][0-9]*\ [a-z]+$ ]] || fail "${*:3} saw no events: $output"
  echo "$1: $output"
}

# expect PICTURE WHAT AREA COLOUR MIN: at least MIN pixels of the area are near the colour.
expect() {
  local count
  count=$(convert "$out/$1" -alpha off -crop "$3" +repage -fuzz 16% -fill black +opaque "$4" \
    -fuzz 0 -fill white +opaque black -format '%[fx:round(mean*w*h)]' info:)
  ((count >= $5)) || fail "$1 has $count pixels of $2, and should have $5 or more"
  echo "$1: $count pixels of $2"
}

demo game.bmp 150 build/bin/mote_example_game
expect game.bmp "rain that splashes on a ledge" 128x12+186+277 '#8090b0' 10
expect game.bmp "the crate that is left" 32x32+394+352 '#9a6c3c' 300
expect game.bmp "the gap where crates were shot" 32x28+394+418 '#101828' 500
expect game.bmp sparks 130x90+260+350 '#b07038' 30
expect game.bmp coins 150x50+415+360 '#ffd030' 60
expect game.bmp "the score" 24x24+16+16 '#ffd030' 60

demo fountain.bmp 240 build/bin/mote_example_c
expect fountain.bmp water 130x140+190+440 '#3890e8' 150

demo love.png 150 love "$out/love"
expect love.png "the wake" 200x50+580+260 '#e8f8ff' 500
expect love.png coins 260x150+660+120 '#ffd030' 400
