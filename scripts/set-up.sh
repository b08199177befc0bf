# shellcheck shell=bash
# Sourced by the other scripts, to install whatever the machine lacks.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's names for what the window needs: to build, then to run under X11. A Wayland
# desktop has the libraries that the window needs there.
# shellcheck disable=SC2034
window_packages=(pkg-config libasound2-dev libudev-dev libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)

# shellcheck disable=SC2034
browser=wasm32-unknown-unknown

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

give_up() {
    say "$@"
    exit 2
}

has() {
    command -v "$1" >/dev/null
}

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# need_packages NAME...: installs those that are missing on Debian and Ubuntu; elsewhere it names them.
need_packages() {
    if ! has apt-get || ! has dpkg-query; then
        say "this needs your system's equivalents of these Debian packages: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do
        dpkg-query --show --showformat '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    say "installing ${missing[*]}"
    # One unreachable source fails the update, and need not matter.
    as_root apt-get update -qq >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2 ||
        give_up "could not install them; as root, run: apt-get install ${missing[*]}"
}

# The distributions' own Rust is too old, so a missing one comes from rustup.
need_rust() {
    has cc || need_packages build-essential
    has cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    has cargo && return
    has curl || need_packages curl ca-certificates
    say "installing Rust with rustup, into ${CARGO_HOME:-$HOME/.cargo}"
    curl --proto =https --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --no-modify-path >&2 ||
        give_up "could not install Rust; get 1.95 or later from https://rustup.rs"
}

# need_node_packages FOLDER: installs what its package-lock.json lists, unless that is done.
need_node_packages() {
    has npm || need_packages nodejs npm
    has npm || give_up "this needs Node.js 18 or later, with npm"
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        npm ci --prefix "$1" --ignore-scripts --loglevel=error --no-audit --no-fund >&2
}

# in_project COMMAND ARGUMENT...: runs cargo on the project, from any folder.
in_project() {
    cargo "$1" --manifest-path "$root/Cargo.toml" --locked "${@:2}"
}
