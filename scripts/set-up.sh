# shellcheck shell=bash
# Sourced by the other scripts, to install whatever the machine lacks.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's names for what the window needs: to build, then to run under X11. A Wayland
# desktop has the libraries that the window needs there.
# shellcheck disable=SC2034
window_packages=(pkg-config libasound2-dev libudev-dev libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)

browser=wasm32-unknown-unknown
windows=x86_64-pc-windows-gnu

# For the tools that are not the system's. It is outside the clone, so that each is installed once.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ts2068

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

# The project's one version number, from Cargo.toml.
version() {
    in_project pkgid | sed 's/.*[@#]//'
}

# need_python_packages FOLDER PACKAGE...: makes a virtual environment with these, unless that is done.
need_python_packages() {
    local list=$1/asked-for
    [[ -f $list && $(<"$list") == "${*:2}" ]] && return
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    say "installing ${*:2} into $1"
    { python3 -m venv --clear "$1" && "$1/bin/pip" install --quiet "${@:2}"; } >&2 || give_up "could not install them"
    echo "${*:2}" >"$list"
}

# need_conda PREFIX PACKAGE...: installs exactly these from conda-forge, unless that is done.
need_conda() {
    local list=$1/conda-meta/asked-for
    [[ -f $list && $(<"$list") == "${*:2}" ]] && return
    has micromamba || give_up "this needs micromamba, to install ${*:2}"
    say "installing ${*:2} into $1"
    micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2 ||
        give_up "could not install them"
    echo "${*:2}" >"$list"
}

has_target() {
    compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*.rlib" >/dev/null
}

# need_targets TARGET...: where the user's Rust lacks one, puts conda-forge's Rust first on the PATH.
need_targets() {
    local target
    for target in "$@"; do
        has_target "$target" && continue
        has micromamba || give_up "this Rust cannot build for $target. To add that, run: rustup target add $*"
        # conda-forge has one version of Rust with the standard libraries of the other systems.
        need_conda "$cache/rust-1.96" rust=1.96 rust-src=1.96 \
            rust-std-{$browser,x86_64-pc-windows-msvc,aarch64-apple-darwin}
        PATH=$cache/rust-1.96/bin:$PATH
        break
    done
    if [[ " $* " == *" $windows "* ]]; then
        need_packages gcc-mingw-w64-x86-64-win32
        has_target $windows || build_windows_library
    fi
}

# anonymous_paths TARGET_FOLDER: flags for CARGO_ENCODED_RUSTFLAGS. A panic's message names its source
# file, which should not tell of the builder's folders.
anonymous_paths() {
    printf -- '--remap-path-prefix=%s\x1f' "${CARGO_HOME:-$HOME/.cargo}=cargo" "$1=target"
    printf -- '--remap-path-prefix=%s' "$(rustc --print sysroot)=rust"
}

# conda-forge has no standard library for MinGW, so it is compiled once and added to that Rust.
build_windows_library() {
    say "compiling Rust's standard library for $windows"
    local sysroot library part work=$cache/windows-library
    sysroot=$(rustc --print sysroot)
    library=$(rustc --print target-libdir --target $windows)
    rm -rf "$work" "$library"
    cargo new --quiet --lib --vcs none "$work"
    # A release's link-time optimisation needs the bitcode.
    RUSTC_BOOTSTRAP=1 CARGO_ENCODED_RUSTFLAGS=-Cembed-bitcode=yes$'\x1f'$(anonymous_paths "$work/target") \
        cargo build --quiet --release --manifest-path "$work/Cargo.toml" --target-dir "$work/target" \
        --target $windows -Zbuild-std=std,test
    mkdir -p "$work/lib" "${library%/*}"
    for part in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rustc --target $windows --emit=obj -o "$work/lib/$part.o" \
            "$sysroot/lib/rustlib/src/rust/library/rtstartup/$part.rs"
    done
    cp "$work/target/$windows/release/deps"/*.{rlib,rmeta} "$work/lib"
    # Last, so that an interrupted build is not taken for a whole one.
    mv "$work/lib" "$library"
    rm -rf "$work"
}
