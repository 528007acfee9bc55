#!/usr/bin/env bash
# Runs a Windows program, with wine's own files beside it, and gives its output Unix line ends.
set -euo pipefail
WINEPREFIX=$(realpath "$(dirname "$1")")/wine
WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= WINEPREFIX=$WINEPREFIX wine "$@" | tr -d '\r'
