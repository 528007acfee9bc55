#!/usr/bin/env bash
# usage: tidy.sh BUILD JOBS folders|all FILE...
#
# Nearly all of clang-tidy's time goes on the standard headers, so `folders` reads the files of a
# folder as one translation unit. A unit that does not compile, as when two of its files define the
# same private name, is halved until it does. The static analyser sees only a unit's main file, so
# it runs under `all`, which reads each file alone.
set -euo pipefail
build=$1 jobs=$2 mode=$3
shift 3

case $mode in
  folders) export checks='-clang-analyzer-*' ;;
  all) export checks= ;;
  *) echo "tidy.sh: '$mode' is neither folders nor all" >&2 && exit 2 ;;
esac

# clang cannot read GCC's precompiled header. Without it, a missing #include is an error too.
export database=$build/tidy
mkdir -p "$database"
sed -E 's/ -Winvalid-pch -include [^ ]+//' "$build/compile_commands.json" \
  >"$database/compile_commands.json"

check_unit() {
  local output others=("${@:2}") half=$(($# / 2))
  # A kernel is the same text for every instruction set, so one is enough to read.
  output=$(clang-tidy -p "$database" --quiet --checks="$checks" --extra-arg=-iquote"$PWD" \
    --extra-arg=-DHWY_COMPILE_ONLY_STATIC --extra-arg=-Wno-shadow \
    "${others[@]/#/--extra-arg=-include}" "$1" 2>&1) && return
  if ((half > 0)) && [[ $output == *'[clang-diagnostic-error]'* ]]; then
    local status=0
    check_unit "${@:1:half}" || status=1
    check_unit "${@:half+1}" || status=1
    return $status
  fi
  grep -v 'warnings\? generated' <<<"$output"
  return 1
}
export -f check_unit

# Programs, kernels and embedded files have names or flags of their own.
declare -A units
for file in "$@"; do
  unit=${file%/*}
  if [[ $mode == all ]] || grep -qE '^(int main|asm)\(|foreach_target' "$file"; then unit=$file; fi
  units[$unit]+=" $file"
done

# The largest go first.
printf '%s\n' "${units[@]}" | awk '{ print NF $0 }' | sort -rn | cut -d ' ' -f 2- |
  xargs -L 1 -P "$jobs" bash -c 'check_unit "$@"' check_unit
