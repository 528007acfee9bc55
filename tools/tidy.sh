#!/usr/bin/env bash
# usage: tidy.sh BUILD JOBS folders|all FILE...
#
# Nearly all of clang-tidy's time goes on the standard headers, so `folders` reads the files of a
# folder as one. Two files in a folder must therefore not define the same private name. The static
# analyser sees only a unit's main file, so it runs under `all`, which reads each file alone.
set -euo pipefail
build=$1 jobs=$2 mode=$3
shift 3

# A kernel is the same text for every instruction set, so one is enough to read.
flags=(-p "$build" --quiet --extra-arg=-DHWY_COMPILE_ONLY_STATIC)
case $mode in
  folders) flags+=('--checks=-clang-analyzer-*' --extra-arg=-Wno-shadow) ;;
  all) ;;
  *) echo "tidy.sh: '$mode' is neither folders nor all" >&2 && exit 2 ;;
esac

# Programs, kernels and embedded files have names or flags of their own.
declare -A units
for file in "$@"; do
  unit=${file%/*}
  if [[ $mode == all ]] || grep -qE '^(int main|asm)\(|foreach_target' "$file"; then unit=$file; fi
  if [[ -v units[$unit] ]]; then
    units[$unit]+=" --extra-arg=-include$file"
  else
    units[$unit]=$file
  fi
done

# The largest go first.
printf '%s\n' "${units[@]}" | awk '{ print NF, $0 }' | sort -rn | cut -d ' ' -f 2- |
  xargs -L 1 -P "$jobs" clang-tidy "${flags[@]}" --extra-arg=-iquote"$PWD" 2>&1 |
  { grep -v 'warnings\? generated' || true; }
