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
RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=33554432" \
    cargo build --release --locked --no-default-features --features wasm --bin kanju-wasm \
    --target $target --target-dir target/wasm

site=target/web
rm -rf $site
mkdir -p $site/{engine,page,viewer}
[ -d web/node_modules ] || npm ci --prefix web --silent --no-audit --no-fund
cp web/index.html LICENSE $site/
cp web/engine/*.js $site/engine/
cp web/page/page.css $site/page/
cp web/viewer/viewer.css $site/viewer/
node web/tools/bundle.js page "$PWD/$site/page/app.js"
# Asyncify lets the module leave its stack; see web/engine/module.js. It slows every function that may do so,
# and would count each that can panic among them.
built=target/wasm/$target/release/kanju-wasm.wasm
if [ ! "$built.ready" -nt $built ]; then
    web/node_modules/.bin/wasm-opt $built -o "$built.ready" --asyncify -O1 --strip-debug \
        --pass-arg=asyncify-imports@kanju.on_new_stack,kanju.pause \
        --pass-arg='asyncify-removelist@*4core9panicking*,*4core3fmt*,*5alloc3fmt*,*5alloc7raw_vec*,*5alloc5alloc*,*_fail*,*rust_alloc*,*dlmalloc*'
fi
cp "$built.ready" $site/engine/kanju.wasm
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
