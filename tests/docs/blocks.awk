# Usage: awk -v folder=FOLDER -f blocks.awk PAGE
# Writes each fenced block of a page to FOLDER/LINE, and prints "LINE LANGUAGE MARK" for it. The mark is the text of a
# <!-- test: MARK --> on the line before the fence.

/^ *```/ && !inside {
    inside = 1
    indent = index($0, "`") - 1
    file = folder "/" FNR
    printf "" >file
    language = substr($1, 4)
    print FNR, language == "" ? "text" : language, mark
    mark = ""
    next
}

/^ *```$/ {
    inside = 0
    close(file)
    next
}

inside {
    print substr($0, indent + 1) >file
    next
}

mark != "" {
    fail("this does not follow its mark with a block")
}

/^ *<!-- test: .* -->$/ {
    mark = $0
    sub(/^ *<!-- test: /, "", mark)
    sub(/ -->$/, "", mark)
}

END {
    if (inside) {
        fail("a block is not closed")
    }
}

function fail(message) {
    print FILENAME ":" FNR ": " message >"/dev/stderr"
    exit 1
}
