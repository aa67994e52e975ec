#!/usr/bin/env bash
# Builds release archives in dist/: one executable, the READMEs, the manual, the licence and an example.
#
#     scripts/package.sh [TARGET...]
#
# The target `web` gives two: the page, and the WebAssembly engine by itself. The default is Linux
# and Windows on x86-64, and `web`. A target needs its standard library (`rustup target add`), and
# Windows from Linux needs mingw-w64. CARGO_FLAGS goes to `cargo build`.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -1)
[ $# -gt 0 ] || set -- x86_64-unknown-linux-gnu x86_64-pc-windows-gnu web

package_web() {
    scripts/web.sh
    mkdir -p dist/kanju-"$version"-{page,wasm-engine}
    cp -r target/web/. "dist/kanju-$version-page"
    cp -r target/web/engine/. LICENSE "dist/kanju-$version-wasm-engine"
    # A GUI's engine runs on one thread.
    rm "dist/kanju-$version-wasm-engine/kanju-threads.wasm"
    for name in kanju-"$version"-{page,wasm-engine}; do
        tar -C dist -czf "dist/$name.tar.gz" "$name"
        rm -r "dist/$name"
        ls "dist/$name".*
    done
}

for target; do
    if [ "$target" = web ]; then
        package_web
        continue
    fi
    # The C runtime is linked in, so that users need install nothing. macOS always has its own.
    case $target in
        *-apple-*) link="" ;;
        *) link="-C target-feature=+crt-static" ;;
    esac
    # shellcheck disable=SC2086
    RUSTFLAGS="$link -C strip=symbols" cargo build --release --locked --bin kanju --target "$target" ${CARGO_FLAGS:-}

    name=kanju-$version-$target
    rm -rf "dist/$name" "dist/$name.zip" "dist/$name.tar.gz"
    mkdir -p "dist/$name"
    cp -r README.md README.ja.md LICENSE docs examples "dist/$name/"
    case $target in
        *-windows-*)
            cp "target/$target/release/kanju.exe" "dist/$name/"
            (cd dist && if command -v zip >/dev/null; then zip -qr "$name.zip" "$name"; else 7z a "$name.zip" "$name"; fi)
            ;;
        *)
            cp "target/$target/release/kanju" "dist/$name/"
            tar -C dist -czf "dist/$name.tar.gz" "$name"
            ;;
    esac
    rm -r "dist/$name"
    ls "dist/$name".*
done
