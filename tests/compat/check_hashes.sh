#!/usr/bin/env bash
# usage: [HASHES=FIRST:LAST] check_hashes.sh COMMAND...
#
# Holds a build of mote_fingerprint to hashes.txt, or to those of its lines, on every core.
set -euo pipefail
table=$(dirname "$0")/hashes.txt
lines=$(wc -l <"$table")
if ! [[ ${HASHES:-1:$lines} =~ ^([1-9][0-9]{0,5}):([1-9][0-9]{0,5})$ ]] ||
  ((BASH_REMATCH[1] > BASH_REMATCH[2] || BASH_REMATCH[2] > lines)); then
  echo "HASHES takes FIRST:LAST, from 1 to $lines" >&2
  exit 2
fi
first=${BASH_REMATCH[1]}
count=$((BASH_REMATCH[2] - first + 1))
parts=$(getconf _NPROCESSORS_ONLN)
((parts <= count)) || parts=$count

# compare FIRST LAST, with the program's lines on standard input
compare() {
  local wanted found status=0
  while read -r wanted <&3; do
    read -r found || found="nothing"
    if [[ $found != "$wanted" ]]; then
      echo "the table has $wanted, and this build gives $found" >&2
      status=1
    elif [[ -t 2 ]]; then
      printf '%s\r' "$found" >&2
    fi
  done 3< <(sed -n "$1,$2p" "$table")
  return $status
}

running=()
for ((part = 0; part < parts; ++part)); do
  range=($((first + count * part / parts)) $((first + count * (part + 1) / parts - 1)))
  ("$@" "${range[@]}" | compare "${range[@]}") &
  running+=($!)
done
status=0
for job in "${running[@]}"; do wait "$job" || status=1; done
if ((status != 0)); then
  echo "If results were meant to change, run ./dev hashes and add a line to CHANGELOG.md." >&2
  exit 1
fi
echo "the state and pixels of $count of the $lines random effects are those of the table"
