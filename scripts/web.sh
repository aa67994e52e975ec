#!/usr/bin/env bash
# Builds the page and the WebAssembly engine in target/web, and with `serve` serves them locally.
#
#     scripts/web.sh [serve [PORT]]
#
# It needs Rust with the target wasm32-unknown-unknown, and Node.js; serving needs Python.
# WASM_RUST may name the folder of another Rust to build with, such as conda-forge's.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
[ -z "${WASM_RUST:-}" ] || PATH=$WASM_RUST/bin:$PATH
[ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || rustup target add $target
# The search recurses once for each ply, so it needs far more stack than a module has by default.
RUSTFLAGS="-C target-feature=+simd128 -C strip=symbols -C link-arg=-zstack-size=33554432" \
    cargo build --release --locked --bin kanju --target $target --target-dir target/wasm

site=target/web
rm -rf $site
mkdir -p $site/{engine,page,viewer}
cp web/index.html LICENSE $site/
cp web/engine/*.js target/wasm/$target/release/kanju.wasm $site/engine/
cp web/page/*.{js,css} $site/page/
cp web/viewer/{diagram.js,dom.js,viewer.js,viewer.css} $site/viewer/
node web/tools/manifest.js $site/engine >$site/engine/engine.json
files=$(cd $site && echo index.html */*)
# shellcheck disable=SC2086
digest=$(cd $site && cat $files | cksum | tr ' ' -)
sed "s|\"FILES\"|\"$digest $files\"|" web/offline.js >$site/offline.js
# Node.js takes .js files for modules only when it is told to.
echo '{ "type": "module" }' >$site/engine/package.json

if [ "${1:-}" = serve ]; then
    echo "Open http://localhost:${2:-8000}/"
    exec python3 -m http.server --bind 127.0.0.1 --directory $site "${2:-8000}"
fi
