# Cuts a page's fenced blocks into files named for the line where each piece starts, and lists them
# as "LINE LANGUAGE MARK". A piece is a whole block, or one command with what it reads and prints.
function begin(text) {
    piece = folder "/" FNR
    print FNR, language, mark
    print text >piece
    printf "" >(piece ".in")
    printf "" >(piece ".out")
}

/^ *```/ {
    inside = !inside
    sub(/^ *```/, "")
    language = NF ? $1 : "text"
    mark = $2
    piece = ""
    next
}
!inside { next }
goes_on { print >piece }
!goes_on && language == "console" {
    if (sub(/^\$ /, "")) begin($0)
    else if (sub(/^\(throng\) /, "")) print >(piece ".in")
    else print >(piece ".out")
}
!goes_on && language == "sh" && mark != "unchecked" { if (NF) begin($0); goes_on = /\\$/; next }
!goes_on && language != "console" { if (piece) print >piece; else begin($0) }
{ goes_on = language ~ /^(sh|console)$/ && mark != "unchecked" && /\\$/ }
