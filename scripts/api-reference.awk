# Turns headers into Markdown: a /// comment becomes prose, and the declarations up to the next blank line or comment
# become a block of code, under a heading that names them.

BEGIN {
    print "# API reference\n"
    print "<!-- Generated from include/wick: run make docs. -->\n"
    print "Every public declaration, header by header. [Embedding](embedding.md) has a first program, and"
    print "[the C library](library.md) explains how the calls fit together.\n"
    print "| Header | Covers |\n|---|---|"
}

FNR == 1 {
    flush()
    header = substr(FILENAME, length("include/") + 1)
    in_opening = 1
    if (pass == 2) {
        print "\n## `<" header ">`"
    }
}

pass == 1 {
    if (in_opening) {
        comment = comment " " substr($0, 5)
    }
    if (in_opening && match(comment " ", /\. /)) {
        anchor = header
        gsub(/[\/.]/, "", anchor)
        print "| [`<" header ">`](#" anchor ") | " prose(substr(comment, 2, RSTART - 1)) " |"
        in_opening = 0
        comment = ""
    }
    next
}

# Guards, linkage and the definition of WICK_API tell a user nothing.
/^#ifndef WICK_[A-Z_]*_H$/ { flush(); getline; next }
/^#if/ { conditions++ }
/^#endif/ { conditions -= conditions > 0; next }
conditions > 0 || /^#include/ || /^\/\/ / { next }

/^\/\/\// {
    if (code != "") {
        flush()
    }
    comment = comment substr($0, 5) "\n"
    next
}

/^$/ && !in_braces {
    flush()
    next
}

{
    if (/^[^ #].*\{( +\/\/.*)?$/) {
        in_braces = 1
    } else if (/^\}/) {
        in_braces = 0
    }
    if (sub(/^WICK_API /, "")) {
        outdent = length("WICK_API ")
    } else if (outdent) {
        $0 = match($0, /[^ ]/) > outdent ? substr($0, outdent + 1) : $0
    }
    if (/;/) {
        outdent = 0
    }
    code = code $0 "\n"
    note_name($0)
}

END {
    flush()
}

# Adds the function or the type that the line declares to the heading.
function note_name(line) {
    sub(/ *\/\/.*/, "", line)
    if (line !~ /^[ #]/ && (match(line, /wick_[a-z0-9_]+\(/) || match(line, /wick_[a-z0-9_]+(;$|\)\()/))) {
        line = substr(line, RSTART, RLENGTH)
        sub(/[();]+$/, "", line)
        names = names (names == "" ? "" : ", ") "`" line "`"
    }
}

function flush() {
    if (names != "") {
        print "\n### " names
    } else if (match(code, /WICK_[A-Z0-9_]+/)) {
        print "\n### `" substr(code, RSTART, RLENGTH) "`" (code ~ /\n(#define|    WICK_)/ ? " and others" : "")
    }
    if (comment != "") {
        printf "\n%s", prose(comment)
    }
    if (code != "") {
        print "\n```c\n" code "```"
    }
    names = comment = code = ""
}

# Makes links of the manual's pages, and code of headers and of Wick's names.
function prose(text,    result, word, in_code) {
    while (match(text, /`|docs\/[a-z-]+\.md|<wick\/[a-z]+\.h>|(wick|WICK)_[A-Za-z0-9_]+/)) {
        word = substr(text, RSTART, RLENGTH)
        if (word == "`") {
            in_code = !in_code
        } else if (!in_code) {
            word = word ~ /^docs/ ? "[" substr(word, 6) "](" substr(word, 6) ")" : "`" word "`"
        }
        result = result substr(text, 1, RSTART - 1) word
        text = substr(text, RSTART + RLENGTH)
    }
    return result text
}
