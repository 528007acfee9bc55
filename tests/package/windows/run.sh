#!/usr/bin/env bash
# usage: [CHECKS='NAME...'] run.sh ZIP REFERENCE FFMPEG
#
# Unzips the Windows package outside the checkout and runs it under wine. REFERENCE is the Linux
# command, which it is held to, and FFMPEG an ffmpeg.exe. The editor's screenshots go beside ZIP.
set -Eeuo pipefail
here=$(realpath "$(dirname "$0")")
source_tree=$(realpath "$here/../../..")
zip=$(realpath "$1") reference=$(realpath "$2") ffmpeg=$(realpath "$3")
work=$(mktemp -d)
display_server=

finish() {
  wineserver --kill 2>/dev/null || true # that of this WINEPREFIX alone
  wineserver --wait
  [[ -z $display_server ]] || kill "$display_server"
  rm -rf "$work"
}
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
trap finish EXIT
trap 'echo "windows: failed: $BASH_COMMAND" >&2' ERR

fail() {
  echo "windows: $*" >&2
  exit 1
}

# soon COMMAND... waits for it to succeed.
soon() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "a minute passed without: $*"
    sleep 0.1
  done
}

# refused STATUS TEXT COMMAND...
refused() {
  local status=0 message
  message=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $message == *"$2"* ]] || fail "${*:3} gave status $status and: $message"
}

# holds NAME... checks all that is in the current folder.
holds() {
  [[ $(ls -A) == "$(printf '%s\n' "$@" | sort)" ]] || fail "$PWD holds: $(ls -A)"
}

# No code page has all these letters, and a shell would act on the signs.
awkward='é Ж火🔥 & %PATH% ^;'
unzip -q "$zip" -d "$work/$awkward"
package=$(echo "$work/$awkward"/mote-*)
mote() { wine "$package/mote.exe" "$@"; }

Xvfb -displayfd 3 -screen 0 1920x1200x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
display_server=$!
soon test -s "$work/display"
DISPLAY=:$(<"$work/display")
export DISPLAY
mkdir "$WINEPREFIX"
wineserver --persistent
wine wineboot --init >/dev/null 2>&1

# shellcheck source=tests/package/windows/command.sh
source "$here/command.sh"
# shellcheck source=tests/package/windows/editor.sh
source "$here/editor.sh"

for check in ${CHECKS:-imports library formats files replacing console interrupts video editor \
  recovery high_dpi scenes}; do
  mkdir -p "$work/$check/$awkward"
  cd "$work/$check/$awkward"
  "check_$check"
  echo "windows: $check: ok"
done
