# What tests in the shell's language share. Each runs in a scratch folder, and finds the checkout in
# $top and the default build in $top/build.
top=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
cd "$scratch"

pass() { echo "[ OK ] $1"; }
fail() { echo "[ FAILED ] $1" && exit 1; }
