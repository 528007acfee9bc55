#!/usr/bin/env bash
# Remakes docs/gallery.md, and the pictures in docs/gallery/ for it, the README and the tutorial.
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

categories=("Hits and slashes" Weapons Explosions "Beams and lightning" Magic Pickups Celebrations
  "Fire and smoke" "Weather and nature" Toon "Pixel art" "Liquids and piles" Physics)
showcase=(toon-explosion lightning portal campfire sword-slash
  magic-circle blast level-up black-hole ice-shatter)

# Scenes that are too slow or too fine for a short clip get one picture, with these options.
declare -A stills=(
  [birds]="--time 6" [dam-break]="--time 1.3" [figure-eight]="--time 12" [fountain]="" [galaxy]=""
  [gravity-cloud]="" [gravity-collisions]="" [honey-pour]="--time 5" [node-garden]="" [plexus]=""
  [repeller]="" [sand]="--time 7" [three-fields]="" [two-fields]="" [waterfall]=""
  [fireworks]="--time 4.3" [confetti]="--time 2.2" [splash]="" [snow]=""
  [inner-planets]="--time 2.3 --set labels.size=28" [solar-system]="--time 5.35 --set labels.size=28"
)

# The others play once, or with these options.
declare -A clips=([grand-fireworks]="--loop --duration 2" [fire]="--loop --duration 1")
for name in black-hole bubbles campfire cherry-blossom comet electric-arc fireflies flamethrower \
  fog healing-aura leaves loot-glow magic-circle pixel-fire plasma-shot poison-cloud portal \
  power-up rain rocket-exhaust shield smoke sparkler steam-vent toon-fire torch; do
  clips[$name]="--loop --duration 2"
done

# The size at which a scene fits a cell of the table. Pixel art is enlarged by a whole number.
size_of() {
  awk -F'[][, ]+' '/^# Category: Pixel art/ { pixels = 1 }
    /^size = / { scale = 256 / $3 < 192 / $4 ? 256 / $3 : 192 / $4
                 if (pixels) scale = int(scale)
                 printf "%dx%d", $3 * scale + 0.5, $4 * scale + 0.5; exit }' "effects/$1.toml"
}

# encode OUTPUT QUALITY FFMPEG_OPTION...: mote's own WebP is lossless, and too large for this page.
encode() { ffmpeg -nostdin -v error "${@:3}" -c:v libwebp_anim -q:v "$2" -loop 0 "$1"; }

picture() {
  local name=$1 options size
  size=$(size_of "$name")
  if [[ -v stills[$name] ]]; then
    read -ra options <<<"${stills[$name]}"
    "$mote" render "effects/$name.toml" -o "$work/still.png" --size "$size" "${options[@]}"
    encode "$out/$name.webp" 92 -i "$work/still.png"
    return
  fi
  read -ra options <<<"${clips[$name]:-}"
  if [[ $name == pixel-* ]]; then
    "$mote" render "effects/$name.toml" -o "$out/$name.webp" --size "$size" --fps 20 "${options[@]}"
  else
    "$mote" render "effects/$name.toml" -o "$work/clip.apng" --size "$size" --fps 20 "${options[@]}"
    encode "$out/$name.webp" 62 -i "$work/clip.apng"
  fi
}

# Each cell of the README's picture repeats every two seconds.
make_showcase() {
  local name inputs=()
  for name in "${showcase[@]}"; do
    "$mote" render "effects/$name.toml" -o "$work/$name.apng" --size 176x200 --fps 25 --duration 2 \
      --set 'canvas.background="#0d1117"' ${clips[$name]:+--loop}
    inputs+=(-i "$work/$name.apng")
  done
  encode "$out/showcase.webp" 72 "${inputs[@]}" -filter_complex xstack=grid=5x2
}

# The Nth TOML block of the tutorial, so that its pictures follow its text.
tutorial_block() {
  awk -v n="$1" '/^```/ { inside = /toml/ && ++seen == n; next } inside' docs/tutorial.md
}

make_tutorial_pictures() {
  {
    sed "0,/^main = /s/^main = .*/$(tutorial_block 1)/" effects/fire.toml
    tutorial_block 2
  } >"$work/torch.toml"
  "$mote" render "$work/torch.toml" -o "$out/tutorial-torch.gif" --size 112x152 --loop \
    --duration 1 --fps 25
  "$mote" render "$work/torch.toml" -o "$out/tutorial-sheet.png" --sheet --transparent --loop \
    --duration 1 --fps 24
  rm "$out/tutorial-sheet.json"
}

# A table of three scenes to a row.
print_category() {
  local file name summary cells=0
  printf '\n## %s\n\n| | | |\n|---|---|---|\n' "$1"
  for file in effects/*.toml; do
    grep -qxF "# Category: $1" "$file" || continue
    name=$(basename "$file" .toml)
    summary=$(sed -n '1s/^# //p' "$file")
    picture "$name" >&2
    printf '| ![%s](gallery/%s.webp)<br>[**%s**](../%s)<br>%s ' "$name" "$name" "$name" "$file" "$summary"
    ((++cells % 3 != 0)) || echo '|'
  done
  ((cells % 3 == 0)) || echo '|'
}

{
  sed '/^## /,$d' docs/gallery.md | sed '${/^$/d}' # the introduction is written by hand
  for category in "${categories[@]}"; do print_category "$category"; done
} >"$work/gallery.md"
make_showcase
make_tutorial_pictures

for file in effects/*.toml; do
  if [[ ! -e $out/$(basename "$file" .toml).webp ]]; then
    echo "the category of $file is missing from tools/gallery.sh" >&2
    exit 1
  fi
done

total=$(cat "$out"/* | wc -c)
if ((total > budget)); then
  echo "the pictures take $total bytes, over the budget of $budget" >&2
  exit 1
fi

rm -rf docs/gallery
mv "$out" "$work/gallery.md" docs/
echo "docs/gallery: $total bytes"
