#!/usr/bin/env bash
# usage: debian_source.sh FOLDER PACKAGE...
#
# Unpacks Debian's source packages as FOLDER/PACKAGE, unless they are there. They come from the
# mirrors that apt is set to use. The index is kept in FOLDER, so the system's is not changed.
set -euo pipefail
mkdir -p "$1"
cd "$1"
shift

options=(-qq -o "Dir::Etc::SourceList=$PWD/.apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$PWD/.apt/lists" -o "Dir::Cache=$PWD/.apt" -o "APT::Sandbox::User=$(id -un)")
# shellcheck source=/dev/null
release=$(source /etc/os-release && echo "$VERSION_CODENAME")

update_index() {
  mkdir -p .apt/lists/partial
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
    sort -u >.apt/sources.list
  if [[ ! -s .apt/sources.list ]]; then
    echo "apt knows no Debian mirror; on Debian 12, run apt-get update first" >&2
    exit 1
  fi
  apt-get "${options[@]}" update
}

download() { (cd .download && apt-get "${options[@]}" source --download-only "$1" >/dev/null); }

updated=false
for package in "$@"; do
  [[ ! -d $package ]] || continue
  $updated || update_index
  updated=true
  rm -rf .download
  mkdir .download
  if ! download "$package" 2>/dev/null; then
    echo "The mirror lacks the newest source of $package; taking that of the point release." >&2
    rm -f .download/*
    download "$package/$release"
  fi
  dpkg-source -q --no-check -x .download/*.dsc .download/tree >/dev/null # apt has checked it
  mv .download/tree "$package"
done
rm -rf .download
