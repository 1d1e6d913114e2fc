# bash completion for throng. The program knows the words: see `throng --complete`.
_throng() {
    local cur words cword line
    _init_completion -n =: || return
    # bash replaces only what follows the last = or : of a word.
    local kept=${cur%"${cur##*[=:]}"}
    words=("${words[@]/#\~\//$HOME/}")
    while IFS=$'\t' read -r line _; do
        case $line in
        :files) compopt -o default ;;
        *[=.]) compopt -o nospace ;&
        *) COMPREPLY+=("${line#"$kept"}") ;;
        esac
    done < <("${words[0]}" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
}
complete -F _throng throng
