#!/usr/bin/env bash
# Makes the recordings in this folder. ts2068 and the encoders must be on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

echo '10 PRINT "hello"' >hello.bas
ts2068 tokenize hello.bas -o hello.tap
ts2068 convert hello.tap whole.wav
sox -D whole.wav short.wav trim 4.6 =5.15 =7.7 =8.2 gain -6 rate 11025
sox -D short.wav -b 24 quiet.wav remix 0 1 gain -40
sox -D short.wav -b 8 coarse.wav
sox -D short.wav start.wav trim 0 0.1

flac --silent --force --best --no-padding --no-seektable quiet.wav -o "$here/hello.flac"
flac --silent --force --best --no-padding --ogg --serial-number=1 coarse.wav -o "$here/hello.oga"
lame --quiet -b 40 short.wav "$here/hello.mp3"
oggenc --quiet --serial 1 -q 2 short.wav -o "$here/hello.ogg"
opusenc --quiet --serial 1 --padding 0 --bitrate 16 start.wav "$here/hello.opus"
