# shellcheck shell=bash disable=SC2154
# Part of run.sh: the checks of the editor's window.

titled() { [[ $(xdotool search --onlyvisible --name 'mote$' getwindowname 2>/dev/null) == "$1" ]]; }

# There is no window manager to give the window the keyboard.
focus() { xdotool search --onlyvisible --name 'mote$' windowfocus --sync; }

# shows_fire NAME saves a screenshot. The interface alone has far fewer colours.
shows_fire() {
  local file
  file=$(dirname "$zip")/windows-$1.png
  import -window root "$file"
  (($(identify -format %k "$file") > 5000))
}

shows_red() {
  local pixels
  pixels=$(import -window root -depth 8 ppm:- | convert ppm:- -sample 25% rgb:- |
    od -An -v -tx1 -w3 | grep -c "ff 00 00")
  ((pixels > 100))
}

write_scene() {
  printf '%s\n' 'canvas = { size = [200, 200], duration = 1 }' '[[emitter]]' 'burst = 1' \
    'lifetime = 100' 'size = 40' 'draw = "square"' "color = \"$2\"" >"$1"
}

# start_editor TITLE PROGRAM ARGUMENT...
start_editor() {
  wine "$package/$2" "${@:3}" &
  editor=$!
  soon titled "$1"
  focus
}

quit_editor() {
  xdotool key ctrl+q
  soon titled ''
  wait "$editor"
}

check_editor() {
  refused 1 'нет火.toml' mote edit нет火.toml
  write_scene сцена🔥.toml blue
  start_editor '*сцена🔥.toml - mote' mote.exe edit сцена🔥.toml --set 'emitter.name="a \\ \"b\" é"'
  xdotool key ctrl+s
  soon titled 'сцена🔥.toml - mote'
  grep -q -F 'a \\ \"b\" é' сцена🔥.toml || fail "it saved: $(<сцена🔥.toml)"
  ! shows_red || fail "the square is red too early"
  write_scene сцена🔥.toml red
  soon shows_red
  quit_editor
  holds сцена🔥.toml

  start_editor 'campfire - mote' mote-edit.exe campfire
  soon shows_fire editor
  quit_editor
}

has_draft() { [[ -n $(find "$WINEPREFIX"/drive_c/users -path '*/Local/mote/recovery/*/draft') ]]; }

recovered() {
  xdotool key Return
  titled '*a.toml - mote'
}

check_recovery() {
  write_scene a.toml blue
  start_editor '*a.toml - mote' mote.exe edit a.toml --set emitter.color=red
  soon has_draft
  wine taskkill /f /im mote-edit.exe >/dev/null
  wait "$editor" || true

  start_editor 'Gallery - mote' mote-edit.exe
  soon recovered
  xdotool key ctrl+s
  soon titled 'a.toml - mote'
  quit_editor
  grep -q red a.toml
  ! has_draft || fail "a saved scene kept its draft"
}

# set_dpi DPI restarts wine, which reads it once.
set_dpi() {
  wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d "$1" /f >/dev/null
  wineserver --kill
  wineserver --wait
  wineserver --persistent
  wine wineboot >/dev/null 2>&1
}

check_high_dpi() {
  set_dpi 120
  start_editor 'campfire - mote' mote-edit.exe campfire
  soon shows_fire editor-125
  local geometry
  geometry=$(xdotool search --onlyvisible --name 'mote$' getwindowgeometry)
  [[ $geometry == *1800x1125* ]] || fail "at 125%, 1440x900 points became: $geometry"
  quit_editor
  set_dpi 96
}
