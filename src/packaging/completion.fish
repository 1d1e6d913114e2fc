# fish completion for throng. The program knows the words: see `throng --complete`.
function __throng_words
    set -l words (commandline -opc)
    set -l last (commandline -ct)
    set -l found (throng --complete $words[2..] "$last" 2>/dev/null)
    if contains -- :files $found
        __fish_complete_path "$last"
    else
        string join \n -- $found
    end
end
complete -c throng -f -a '(__throng_words)'
