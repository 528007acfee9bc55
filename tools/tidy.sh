#!/usr/bin/env bash
# usage: [CLANG_TIDY=PROGRAM] tidy.sh BUILD JOBS folders|all FILE...
#
# Most of clang-tidy's time goes on parsing the standard headers, so `folders` reads the files of a
# module as one translation unit. Files that do not compile there, as when one repeats another's
# private name, go to a second unit. The static analyser sees only a unit's main file, so it runs
# under `all`, which reads each file alone.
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

# tidy CHECKS FILE...
tidy() {
  local others=("${@:3}")
  # A kernel is the same text for every instruction set, so one is enough to read.
  "${CLANG_TIDY:-clang-tidy}" -p "$database" --quiet --checks="$1" --extra-arg=-iquote"$PWD" \
    --extra-arg=-DHWY_COMPILE_ONLY_STATIC --extra-arg=-Wno-shadow --extra-arg=-ferror-limit=0 \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations \
    --extra-arg=-Wno-macro-redefined "${others[@]/#/--extra-arg=-include}" "$2" 2>&1
}

check_unit() {
  local file output errors fitting=() rest=() status=0
  output=$(tidy "$checks" "$@") && return
  errors=$(grep 'clang-diagnostic-error' <<<"$output")
  if [[ -z $errors ]] || (($# == 1)); then
    grep -v 'warnings\? generated' <<<"$output"
    return 1
  fi
  for file in "$@"; do
    if [[ $errors == *"$file:"* ]]; then rest+=("$file"); else fitting+=("$file"); fi
  done
  if ((${#rest[@]} == 0 || ${#fitting[@]} == 0)); then
    fitting=("${@:1:$#/2}") rest=("${@:$#/2+1}")
  fi
  check_unit "${fitting[@]}" || status=1
  check_unit "${rest[@]}" || status=1
  return $status
}
export -f tidy check_unit

# Programs and embedded files have names or flags of their own.
declare -A units
for file in "$@"; do
  unit=$(cut -d / -f 1-2 <<<"${file%/*}")
  if [[ $mode == all ]] || grep -qE '^(int main|asm)\(' "$file"; then unit=$file; fi
  units[$unit]+=" $file"
done

# The largest go first.
printf '%s\n' "${units[@]}" | awk '{ print NF $0 }' | sort -rn | cut -d ' ' -f 2- |
  xargs -L 1 -P "$jobs" bash -c 'check_unit "$@"' check_unit
