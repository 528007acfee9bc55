# shellcheck shell=bash disable=SC2154
# Part of run.sh: the checks of the command and of the DLL. Each starts in an empty folder.

check_imports() {
  local own='advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm'
  local file libraries
  for file in mote.exe mote-edit.exe mote-c.dll; do
    libraries=$(x86_64-w64-mingw32-objdump -p "$package/$file" | sed -n 's/.*DLL Name: //p')
    ! grep -v -i -x -E "($own)\.dll" <<<"$libraries" || fail "$file needs a DLL that Windows lacks"
  done
  local version wanted
  version=$(mote --version) wanted=$(MOTE_SIMD=avx2 "$reference" --version)
  [[ $version == "$wanted" ]] || fail "it is $version, and not $wanted"
}

# The game of the first release, with the DLL alone beside it.
check_library() {
  local release=$source_tree/tests/compat/0.1
  x86_64-w64-mingw32-gcc-posix -std=c99 -I "$package/include" "$release/client.c" \
    "$package/lib/mote-c.lib" -o game.exe
  cp "$package/mote-c.dll" "$release"/{scene.toml,snapshot.bin} .
  wine game.exe scene.toml snapshot.bin
}

# both ARGUMENT... runs each build in a folder of its own, and compares what they print.
both() {
  mkdir -p linux windows
  (cd linux && "$reference" "$@" >../linux.txt)
  (cd windows && mote "$@" >../windows.txt)
  cmp linux.txt windows.txt
}

check_formats() {
  local clip=(fireworks --duration 1.5 --fps 8 --size 160x120) name
  for name in a.apng a.webp a.gif f_%02d.png; do both render "${clip[@]}" -o "$name"; done
  both render "${clip[@]}" --transparent -o clear.gif
  both render "${clip[@]}" --transparent --sheet -o sheet.png
  both render "${clip[@]}" --work bake -o joined.apng
  both render "${clip[@]}" --max-size 10kB -o small.webp
  both atlas f_09.png f_10.png f_11.png -o atlas.png
  both simulate fireworks --time 1.5
  both compile fireworks -o a.motefx
  both compile fireworks -o -
  both render a.motefx --time 1.5 -o compiled.png
  both list
  both new fire -o -
  for name in "$source_tree"/tests/import/files/*; do
    cp "$name" .
    both render "../${name##*/}" --time 0.5 --size 160x120 -o "${name##*/}.png" 2>/dev/null
  done
  for name in {linux,windows}/{a,clear}.gif; do # their compressors differ
    convert "$name" -coalesce "rgba:$name.pixels"
    rm "$name"
  done
  diff -r linux windows

  mote atlas 'windows\f_1?.png' -o wildcard.png
  "$reference" atlas linux/f_1?.png -o expanded.png
  cmp wildcard.png expanded.png
}

check_files() {
  mkdir картинки
  "$reference" render fire --size 32x32 -o картинки/火🔥.png
  convert картинки/火🔥.png картинки/fond-é.jpg
  printf 'label,x\nCaf\xe9 \x80,-40\n' >données.csv
  printf 'label,x\nЖук שלום,40\n' | iconv -t UTF-16 >жуки.csv
  cat >сцена🔥.toml <<'SCENE'
canvas.size = [200, 100]
[[emitter]]
particles = "données.csv"
[[emitter]]
particles = "жуки.csv"
[[emitter]]
burst = 1
size = 30
sprite.file = "картинки/火🔥.png"
SCENE
  both render ../сцена🔥.toml --backdrop ../картинки/fond-é.jpg -o 出力🔥.png
  cmp {linux,windows}/出力🔥.png

  mkdir -p "$WINEPREFIX/dosdevices/unc/server"
  ln -s "$PWD" "$WINEPREFIX/dosdevices/unc/server/share"
  local folder
  for folder in "Z:${PWD//\//\\}" '\\server\share'; do
    mote render "$folder\\сцена🔥.toml" --backdrop "$folder\\картинки\\fond-é.jpg" \
      -o "$folder\\absolute.png"
    cmp absolute.png linux/出力🔥.png
    rm absolute.png
  done
  refused 1 'нет火.toml' mote check нет火.toml
}

check_replacing() {
  echo old | tee a.png >a.json
  mote render fire --sheet --duration 0.2 --size 32x32 -o a.png
  identify a.png >/dev/null
  grep -q frames a.json
  refused 2 'is an input' mote render fire --backdrop a.png -o A.PNG
  refused 1 'cannot write' mote render fire -o absent/a.png
  refused 1 'already exists' mote new fire -o a.json
  mote simulate fire --time 0.1 -o NUL
  holds a.json a.png
}

check_console() {
  # wine gives a program a console when it has a terminal. The log of `script` is no use here: its
  # header repeats the command line.
  # shellcheck disable=SC2016
  PACKAGE=$package script -q -c 'wine "$PACKAGE/mote.exe" check Ж火.toml' /dev/null >screen.txt
  grep -q 'Ж火.toml' screen.txt || fail "the console shows: $(<screen.txt)"
  local status=0
  mote simulate fire --time 60 --every 0.1 2>errors.txt | head -n 1 >/dev/null || status=$?
  [[ $status == 141 && ! -s errors.txt ]] || fail "a closed pipe gave $status: $(<errors.txt)"
}

has_temporary_file() { [[ -n $(find . -name '.mote-*.tmp' -size "$1") ]]; }

# interrupt SIZE OUTPUT ARGUMENT... presses Ctrl-C once the temporary file has that size.
interrupt() {
  echo old >"$2"
  wine "$package/mote.exe" render -o "${@:2}" 2>../errors.txt &
  local process=$! status=0
  soon has_temporary_file "$1"
  kill -INT $process # wine makes it a CTRL_C_EVENT
  local sent=$SECONDS
  wait $process || status=$?
  ((SECONDS - sent < 10)) || fail "Ctrl-C took $((SECONDS - sent)) s"
  ((status == (0xC000013A & 255))) || fail "Ctrl-C gave status $status"
  grep -q interrupted ../errors.txt
  [[ $(<"$2") == old ]] || fail "Ctrl-C changed $2"
  holds "$2"
  rm "$2"
}

check_interrupts() {
  interrupt +0 a.gif fireworks --duration 600
  # One frame takes minutes here, so the watchdog must end it.
  printf '%s\n' '[[emitter]]' 'burst = 200000' 'size = 2000' 'alpha = 0.01' >../slow.toml
  interrupt 0 a.apng ../slow.toml --threads 1
}

check_video() {
  local clip=(fireworks --duration 1.5 --fps 8 --size 160x120 --transparent) name="$awkward.mov"
  refused 1 'not on PATH' mote render "${clip[@]}" -o a.mov
  holds
  mkdir "$work/火 tools"
  cp "$ffmpeg" "$work/火 tools"
  local -x WINEPATH="Z:$work/火 tools"
  interrupt +0 a.mov fireworks --duration 600 --size 160x120
  [[ $(wine tasklist) != *ffmpeg* ]] || fail "ffmpeg outlived Ctrl-C"
  refused 1 'ffmpeg gave up' mote render "${clip[@]}" -o a.webm # this ffmpeg has no VP9
  holds

  echo old >"$name"
  mote render "${clip[@]}" -o "Z:$PWD/$name"
  "$reference" render "${clip[@]}" -o linux.mov
  local frames similarity
  frames=$(ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 "file:$name")
  similarity=$(ffmpeg -nostdin -i "file:$name" -i linux.mov -lavfi psnr -f null - 2>&1)
  [[ $frames == 12 && $similarity == *min:inf* ]] || fail "$frames frames; $similarity"
}

check_scenes() {
  "$source_tree/tests/compat/same_scenes.sh" 'scalar sse4 avx2' "$reference" wine "$package/mote.exe"
}
