# What tests in the shell's language share. Each runs in a scratch folder, and finds the checkout in
# $top and the default build in $top/build.
top=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
cd "$scratch"

pass() { echo "[ OK ] $1"; }
fail() { echo "[ FAILED ] $1" && exit 1; }

# says WHAT STATUS TEXT COMMAND...
says() {
    what=$1 wanted=$2 text=$3 status=0 && shift 3
    "$@" >said 2>&1 || status=$?
    [ "$status" = "$wanted" ] && grep -qF -e "$text" said || { cat said && fail "$what"; }
    pass "$what"
}

# holds WHAT COMMAND...
holds() {
    what=$1 && shift
    "$@" >printed 2>&1 || { cat printed && fail "$what"; }
    pass "$what"
}
