# Gives every section of a ROM its address, as a sed script that turns `section` into `org`.
# Input: "name address" for each symbol when the ROM is assembled end to end, then its source.
# Sections without an address are placed in two rounds: those that must lie in the first chunk, and
# then the rest. Each stays where the latest release had it, if it still fits there. The images are
# then much alike, so the earlier one adds little to a compressed download. The others go into the
# smallest gap that takes them, in order of size.
# A section that is JOINED goes just before the next one, wherever that goes.
# The addresses that programs may enter are listed in a file named after the ROM.

function fail(message) {
    print rom ": " message >"/dev/stderr"
    exit 1
}

function number(text,    value, i) {
    if (text in symbol) return symbol[text]
    for (i = 2; i <= length(text); i++) value = value * 16 + index("0123456789ABCDEF", substr(text, i, 1)) - 1
    return value
}

function occupy(name, start, bytes,    at) {
    for (at = start; at < start + bytes; at++) {
        if (at >= size) fail(name " runs past the end")
        if (at in owner) fail(name " overlaps " owner[at])
        owner[at] = name
    }
    used += bytes
}

function pin(name, address) {
    pinned[name] = number(address)
    print "(entry)", pinned[name] >(rom ".entries")
}

function place(name, address) {
    occupy(name, address, length_of[name])
    printf "s/^%s: *section.*/%s: org %d/\n", name, name, address
}

function keep_released_places(limit,    i, name, at, end) {
    for (i = 1; i <= sections; i++) {
        name = section[i]
        if (!(i in waiting && name in released) || limit_of[name] != limit) continue
        end = released[name] + length_of[name]
        for (at = released[name]; at < end && at < limit && !(at in owner); at++) {}
        if (at < end) continue
        place(name, released[name])
        delete waiting[i]
    }
}

function fill_gaps(limit,    gaps, gap_start, gap_size, at, i, largest, name, best) {
    for (at = 0; at < limit; at++) {
        if (at in owner) continue
        if (at == 0 || (at - 1) in owner) gap_start[++gaps] = at
        gap_size[gaps]++
    }

    for (;;) {
        largest = 0
        for (i = 1; i <= sections; i++)
            if (i in waiting && limit_of[section[i]] == limit &&
                (!largest || length_of[section[i]] > length_of[section[largest]])) largest = i
        if (!largest) return
        delete waiting[largest]
        name = section[largest]

        best = 0
        for (i = 1; i <= gaps; i++)
            if (gap_size[i] >= length_of[name] && (!best || gap_size[i] < gap_size[best])) best = i
        if (!best) fail("no gap is left for the " length_of[name] " bytes of " name)
        place(name, gap_start[best])
        gap_start[best] += length_of[name]
        gap_size[best] -= length_of[name]
    }
}

BEGIN {
    FIRST_CHUNK = 8192
    while ((getline <"released/latest.sym") > 0) if ($1 == rom) released[$3] = number("$" $2)
}

NR == FNR { symbol[$1] = $2; next }

FNR == 1 { limit = size }
$1 == "in_first_chunk" && rom == "home" { limit = FIRST_CHUNK }

$1 == "entry" {
    sub(/,/, "", $2)
    occupy("entry " $2, number($2), 3)
    print "(entry)", number($2) >(rom ".entries")
}

$1 == "pin" {
    sub(/,/, "", $2)
    pin($3, $2)
}

$1 == "inner" {
    sub(/,/, "", $2)
    print "(entry)", number($2) >(rom ".entries")
}

$1 == "vector" {
    sub(/,/, "", $2)
    occupy("vector " $2, number($2) * 256 + 255, 2)
}

$1 ~ /:$/ && $2 == "section" {
    sub(/:/, "", $1)
    # An IF may have left the section out of this ROM.
    if (!($1 in symbol)) next
    section[++sections] = $1
    limit_of[$1] = limit
    if ($3 == "JOINED") joined[$1]
    if ($3 ~ /^\$/) pin($1, $3)
}

END {
    for (name in pinned) if (!(name in limit_of)) fail(name " is pinned, but is not a section")
    for (i = sections; i >= 1; i--) {
        start = symbol[section[i]]
        end = symbol["end_of_sections"]
        for (j = 1; j <= sections; j++) {
            other = symbol[section[j]]
            if (other > start && other < end) end = other
        }
        length_of[section[i]] = end - start
        if (section[i] in joined && section[i + 1] in pinned) {
            pinned[section[i]] = pinned[section[i + 1]] - length_of[section[i]]
        } else if (section[i] in joined) {
            length_of[section[i]] += length_of[section[i + 1]]
            delete waiting[i + 1]
        }
        if (section[i] in pinned) place(section[i], pinned[section[i]])
        else waiting[i] = section[i]
    }

    keep_released_places(FIRST_CHUNK)
    fill_gaps(FIRST_CHUNK)
    keep_released_places(size)
    fill_gaps(size)
    print rom ": " used " bytes used, " size - used " free" >"/dev/stderr"
}
