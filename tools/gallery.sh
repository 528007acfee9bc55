#!/usr/bin/env bash
# Remakes the pictures in docs/gallery/, for docs/gallery.md and docs/tutorial.md.
set -euo pipefail

if [[ $# -ne 1 || ! -d effects ]]; then
  echo "usage, from the repository's root: tools/gallery.sh MOTE_BINARY" >&2
  exit 2
fi

mote=$1
budget=8000000 # bytes, over all pictures
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/gallery
mkdir "$out"

# still SCENE WxH [OPTION...]
still() { "$mote" render "effects/$1.toml" -o "$out/$1.png" --size "${@:2}"; }

# clip SCENE WxH FPS [OPTION...]
clip() { "$mote" render "effects/$1.toml" -o "$out/$1.gif" --size "$2" --fps "${@:3}"; }

# The Nth TOML block of the tutorial, so that its pictures follow its text.
tutorial_block() {
  awk -v n="$1" '/^```/ { inside = /toml/ && ++seen == n; next } inside' docs/tutorial.md
}

clip blast 220x220 20
"$mote" render effects/blast.toml -o "$out/blast-ice.png" --size 220x220 --variant ice --time 0.4
clip campfire 182x260 20 --loop --duration 1.2
clip comet 315x180 20 --loop --duration 1
still confetti 400x250
still dissolve 420x175
still fireball 320x240 --time 1.27
still flamethrower 400x166
clip grand-fireworks 384x216 16 --loop --duration 2
clip healing-aura 169x208 20 --loop --duration 1.3
still leaves 400x225 --time 1.7
clip lightning 190x190 20 --duration 1.3
still logo 360x180 --time 1.55
clip pixel-fire 128x192 16 --loop --duration 2
still plexus 400x225
clip portal 180x180 20 --loop --duration 1
clip shockwave 168x168 16 --duration 1.25
still snow 400x225
still sparkler 320x240
clip sword-slash 280x200 30 --duration 0.9
clip toon-explosion 220x220 20
still waterfall 286x312

clip dust 128x80 25 --duration 0.8
clip explosion 144x144 20
clip fire 84x114 25 --loop --duration 1
clip honey 144x104 25 --duration 0.8
clip rain 240x150 25 --loop --duration 1
clip smoke 90x130 20 --loop --duration 1.5
clip sparks 136x128 25 --duration 0.8
still splash 400x262

still fireworks 400x225
still fountain 400x125
still repeller 400x300
still three-fields 400x236
still two-fields 400x208

clip figure-eight 280x140 12.5 --duration 13 --frames 79:158 # the second lap, with whole trails
still galaxy 340x340
still gravity-cloud 260x260
still gravity-collisions 260x260
still inner-planets 350x300 --time 2.3 --set labels.size=24
still node-garden 400x200
still solar-system 400x358 --time 5.35 --set labels.size=20

still birds 320x180 --time 6
still dam-break 400x200 --time 1.3
still honey-pour 240x240 --time 5
still sand 160x260 --time 7

{
  sed "0,/^main = .*/s//$(tutorial_block 1)/" effects/fire.toml
  tutorial_block 2
} >"$work/torch.toml"
"$mote" render "$work/torch.toml" -o "$out/tutorial-torch.gif" --size 112x152 --loop --duration 1 \
  --fps 25
"$mote" render "$work/torch.toml" -o "$out/tutorial-sheet.png" --sheet --transparent --loop \
  --duration 1 --fps 24
rm "$out/tutorial-sheet.json"

for file in effects/*.toml; do
  name=$(basename "$file" .toml)
  if [[ ! -e $out/$name.png && ! -e $out/$name.gif ]] ||
    ! grep -qF "(gallery/$name." docs/gallery.md; then
    echo "$file needs a line in tools/gallery.sh and a row in docs/gallery.md" >&2
    exit 1
  fi
done

total=$(cat "$out"/* | wc -c)
if ((total > budget)); then
  echo "the pictures take $total bytes, over the budget of $budget" >&2
  exit 1
fi

rm -rf docs/gallery
mv "$out" docs/gallery
echo "docs/gallery: $total bytes"
