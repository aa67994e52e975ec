#!/usr/bin/env bash
# Builds release archives in dist/, or in the folder that DIST names. See docs/releasing.md.
#
#     scripts/package.sh [TARGET...]
#
# A target is one of Rust's, by default this machine's, and needs its standard library (`rustup target add`).
# Windows' also needs the Python packages in packaging/requirements.txt.
# The target `web` gives two archives: the page, and the WebAssembly engine by itself.
# PROGRAM names a program to pack in place of a new build. CARGO_FLAGS goes to cargo.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -1)
mkdir -p "${DIST:=dist}"
# macOS's tar would add a hidden file beside each of ours.
export COPYFILE_DISABLE=1

# build SYSTEM TARGET builds the program so that its users need install nothing.
build() {
    local command=build target=$2 flags=""
    case $1 in
        windows) flags="-C target-feature=+crt-static" ;;
        linux)
            # Zig links against this glibc, whichever the machine has, so the program runs on it and all later ones.
            command=zigbuild target+=.2.17
            command -v cargo-zigbuild >/dev/null || fail "Linux needs Zig: pip install -r packaging/requirements-linux.txt"
            ;;
    esac
    # shellcheck disable=SC2086
    RUSTFLAGS=$flags CARGO_PROFILE_RELEASE_STRIP=symbols \
        cargo $command --release --locked --bin kanju --target "$target" ${CARGO_FLAGS:-}
}

# readme SYSTEM NAME prints packaging/program/NAME. There, `@windows` and the like keep a line for one system, and
# `@include HEADING` stands for that section of the repository's own NAME, whose tables of commands get a `./`.
readme() {
    sed -E -e "s/^@$1 ?//" -e '/^@(windows|macos|linux)/d' "packaging/program/$2" |
        while IFS= read -r line; do
            case $line in
                "@include "*) section "${line#@include }" "$2" | sed -E 's,(\| .)kanju ,\1./kanju ,' ;;
                *) printf '%s\n' "$line" ;;
            esac
        done
}

section() {
    # In a UTF-8 locale, macOS's awk can take two Japanese headings for the same.
    LC_ALL=C awk -v heading="## $1" '/^## / { inside = ($0 == heading) } inside' "$2" | grep '' ||
        fail "$2 has no section '$1'"
}

fail() {
    echo "$1" >&2
    exit 1
}

# begin NAME makes an archive's folder, with what each one has.
begin() {
    name=kanju-$version-$1
    folder=$DIST/$name
    rm -rf "$folder" "$folder.zip" "$folder.tar.gz"
    mkdir "$folder"
    cp LICENSE THIRD-PARTY-NOTICES.txt "$folder/"
}

finish() {
    if [ "$1" = tar.gz ]; then
        tar -C "$DIST" -czf "$folder.tar.gz" "$name"
    else
        # Windows unpacks into a new folder by itself.
        (cd "$folder" && python3 -m zipfile -c "../$name.zip" ./*)
    fi
    rm -r "$folder"
    echo "$folder.$1"
}

package_program() {
    local target=$1 system file=kanju format=tar.gz
    case $target in
        *-windows-*) system=windows file=kanju.exe format=zip ;;
        *-apple-darwin) system=macos ;;
        *-linux-gnu) system=linux ;;
        *) fail "there is no archive for $target" ;;
    esac
    [ -n "${PROGRAM:-}" ] || build $system "$target"

    begin "$system-${target%%-*}"
    cp "${PROGRAM:-target/$target/release/$file}" "$folder/$file"
    cp -R CHANGELOG.md docs examples "$folder/"
    readme $system README.md >"$folder/README.md"
    readme $system README.ja.md >"$folder/README.ja.md"
    [ $system != windows ] || python3 scripts/to_html.py "$folder"
    finish $format
}

package_web() {
    scripts/web.sh

    begin page
    cp -R target/web/. packaging/page/README.md "$folder/"
    finish tar.gz

    begin wasm-engine
    cp -R target/web/engine/. packaging/wasm-engine/README.md "$folder/"
    # A GUI's engine runs on one thread.
    rm -f "$folder/kanju-threads.wasm"
    finish tar.gz
}

[ $# -gt 0 ] || set -- "$(rustc --print host-tuple)"
for target; do
    if [ "$target" = web ]; then package_web; else package_program "$target"; fi
done
