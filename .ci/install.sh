# shellcheck shell=bash
# What .ci/run needs, and how it gets what is missing. Only Debian's or Ubuntu's packages need root, or sudo.

tools=$PWD/target/tools
PATH=$tools/python/bin:$tools/conda/bin:$PATH

fail() {
    echo "$1" >&2
    exit 1
}

# has NAME... tells whether any of these programs is there.
has() {
    local name
    for name; do
        if command -v "$name" >/dev/null; then return 0; fi
    done
    return 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_be_root_unasked() {
    [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null
}

install_packages() {
    [ $# -eq 0 ] || as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends "$@" >/dev/null
}

# Sets `compilers` and `browsers` to the packages that are missing. If sudo wants a password, it asks here.
find_missing_packages() {
    compilers=()
    python3 -c 'import ensurepip' 2>/dev/null || compilers+=(python3-venv)
    has npm || compilers+=(nodejs npm)
    has cc || compilers+=(build-essential)

    browsers=()
    has "${WEBKIT_DRIVER:-}" WebKitWebDriver || browsers+=(webkit2gtk-driver)
    has xvfb-run || browsers+=(xvfb xauth)
    [ -n "$(fc-list :lang=ja 2>/dev/null)" ] || browsers+=(fonts-noto-cjk)
    if grep -qs '^ID=debian' /etc/os-release; then
        has "${CHROMIUM:-}" chromium google-chrome || browsers+=(chromium)
        has "${FIREFOX:-}" firefox-esr firefox || browsers+=(firefox-esr)
        # The page's tests can do without this one, and then take nearly twice as long.
        if ! has chromium-headless-shell && can_be_root_unasked; then browsers+=(chromium-headless-shell); fi
    else
        need_browser CHROMIUM chromium google-chrome
        need_browser FIREFOX firefox-esr firefox
    fi

    local missing=("${compilers[@]}" "${browsers[@]}")
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || has sudo || fail "There is no sudo, so root must install these: ${missing[*]}"
    as_root apt-get update -qq
}

# need_browser VARIABLE NAME... sets the variable to a browser that is no snap. Ubuntu's own are snaps, which cannot
# read the tests' files in /tmp, so none is installed there.
need_browser() {
    local variable=$1 name
    shift
    [ -z "${!variable:-}" ] || return 0
    for name; do
        if has "$name" && [ ! -e "/snap/bin/$name" ]; then
            export "$variable=$(command -v "$name")"
            return
        fi
    done
    fail "Install one of these, but not as a snap, or set $variable to it: $*"
}

# conda_forge FOLDER PACKAGE...
conda_forge() {
    local folder=$1 client
    shift
    for client in micromamba mamba conda; do
        if has $client; then
            $client create -y -q -p "$folder" --override-channels -c conda-forge "$@" >/dev/null
            return
        fi
    done
    fail "Install micromamba or conda, to get these from conda-forge: $*"
}

install_rust() {
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
    local target=wasm32-unknown-unknown libraries
    libraries=$(rustc --print sysroot)/lib/rustlib
    if [ -n "${WASM_RUST:-}" ] || { [ -d "$libraries/$target" ] && [ -d "$libraries/src" ]; }; then return; fi
    if ! { timeout 120 rustup target add $target && timeout 120 rustup component add rust-src; }; then
        export WASM_RUST=$tools/rust
        [ -d "$WASM_RUST" ] || conda_forge "$WASM_RUST" rust=1.96 rust-src=1.96 rust-std-$target=1.96
    fi
}

install_tools() {
    [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
    pip install --quiet ruff==0.17.8 mypy==2.5.0 cshogi==1.1.0 -r packaging/requirements.txt
    npm install --silent --no-audit --no-fund --prefix "$tools/node" tsshogi@2.2.0
    if ! { has actionlint && has shellcheck && has cargo-deny; }; then
        conda_forge "$tools/conda" actionlint=1.7.12 shellcheck=0.11.0 cargo-deny=0.19.0
    fi
}
