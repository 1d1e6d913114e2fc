#compdef throng
# The program knows the words: see `throng --complete`.
local line
local -a whole partial
for line in ${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"}; do
    case ${line%%$'\t'*} in
    :files) compset -P '--*='; _files; return ;;
    *[=.]) partial+=("${line/$'\t'/:}") ;;
    *) whole+=("${line/$'\t'/:}") ;;
    esac
done
_describe word whole -- partial -S ''
