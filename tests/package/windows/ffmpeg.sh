#!/usr/bin/env bash
# usage: ffmpeg.sh FOLDER JOBS
#
# Builds FOLDER/ffmpeg/ffmpeg.exe from Debian's source, for the tests alone. It writes only ProRes,
# the one codec of mote's that needs no further library.
set -euo pipefail
[[ ! -f $1/ffmpeg/ffmpeg.exe ]] || exit 0
"$(dirname "$0")/../../../tools/windows/debian_source.sh" "$1/source" ffmpeg
echo "dev: building ffmpeg for Windows" >&2
mkdir -p "$1/ffmpeg"
cd "$1/ffmpeg"
if ! {
  ../source/ffmpeg/configure --target-os=mingw32 --arch=x86_64 --cross-prefix=x86_64-w64-mingw32- \
    --extra-ldflags=-static --optflags=-O1 --enable-w32threads \
    --disable-{everything,autodetect,asm,avdevice,debug,doc,ffprobe,network,swresample} \
    --enable-protocol=file,pipe --enable-{demuxer,decoder}=rawvideo --enable-encoder=prores_ks \
    --enable-muxer=mov --enable-filter=format,scale,setparams && make -j "$2" ffmpeg.exe
} >build.log 2>&1; then
  tail -n 40 build.log >&2
  exit 1
fi
