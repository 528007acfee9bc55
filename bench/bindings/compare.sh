#!/usr/bin/env bash
# Holds a frame from Python and from C# to 1.2 times the one from C++. The three take turns.
#
# usage: compare.sh EFFECT.motefx CPP_PROGRAM PYTHON CSHARP_PROGRAM
set -euo pipefail

for _ in 1 2 3 4 5; do
  echo "C++ $("$2" "$1")"
  echo "Python $("$3" "$(dirname "$0")/frame.py" "$1")"
  echo "C# $("$4" "$1")"
done | awk '
  NR == 1 { quads = $3 }
  $3 != quads || NF != 3 { print $1 " drew something else"; failed = 1 }
  !($1 in best) || $2 < best[$1] { best[$1] = $2 }
  END {
    printf "C++     %6.2f us for %d particles\n", best["C++"], quads
    split("Python C#", languages)
    for (i = 1; i <= 2; ++i) {
      ratio = best[languages[i]] / best["C++"]
      printf "%-7s %6.2f us, %.2f times that (at most 1.2)\n",
        languages[i], best[languages[i]], ratio
      if (ratio > 1.2) failed = 1
    }
    exit failed
  }'
