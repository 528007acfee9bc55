#!/usr/bin/env bash
# Runs every fuzz target. Corpora, logs and findings stay in BUILD/fuzz, and a rerun goes on from
# them.  usage: run.sh BUILD SECONDS JOBS
set -euo pipefail

fuzz() {
  local build=$1 seconds=$2 name=$3
  local home=$build/fuzz/$name
  mkdir -p "$home/corpus"
  if ! MOTE_FUZZ=$name "$build/bin/mote_fuzz" "$home/corpus" -max_total_time="$seconds" \
    -max_len=16384 -timeout=30 -rss_limit_mb=4096 -artifact_prefix="$home/" 2>"$home/log"; then
    echo "fuzz: $name has a finding; see $home/log" >&2
    return 1
  fi
  echo "fuzz: $name: $(tail -n 1 "$home/log")"
}
export -f fuzz

"$1/bin/mote_fuzz" | xargs -n 1 -P "$3" bash -c 'fuzz "$@"' fuzz "$1" "$2"
