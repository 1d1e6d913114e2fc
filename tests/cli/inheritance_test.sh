#!/bin/sh
# The program, started in the odd states that some launchers leave.
set -eu
. "$(dirname "$0")/../support/testing.sh"
bank() { "$@" run "$top/config/bank.ini" --engine fibers $options; }

options="--out results" status=0
bank "$top/build/throng" >&- 2>said || status=$?
[ $status = 1 ] && grep -q 'cannot write to standard output' said || fail "a closed output goes unnoticed"
jq -e .metrics results/results.json >/dev/null || fail "the summary is in results.json"
pass "what is printed to a closed output lands in no file"

mkdir bin
printf '#!/bin/sh\ncat >/dev/null\nexit 9\n' >bin/ffmpeg
chmod +x bin/ffmpeg
options="--video bank.mp4 --video-size 320x180 --video-length 1" status=0
bank env --ignore-signal=CHLD PATH="$scratch/bin:$PATH" "$top/build/throng" >/dev/null 2>said || status=$?
[ $status = 1 ] && grep -q 'failed with status 9' said && [ ! -e bank.mp4 ] || fail "a broken video is kept"
pass "a failure of ffmpeg is seen though SIGCHLD was ignored"
