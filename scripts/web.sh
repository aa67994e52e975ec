#!/usr/bin/env bash
# Builds the page and the WebAssembly engine in target/web, and with `serve` serves them locally.
#
#     scripts/web.sh [serve [PORT]]
#
# It needs Rust with rust-src and the target wasm32-unknown-unknown, and Node.js; serving needs Python.
# WASM_RUST may name the folder of another Rust to build with, such as conda-forge's.
# ONE_THREAD=1 leaves out the module with threads, which halves the time.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
[ -z "${WASM_RUST:-}" ] || PATH=$WASM_RUST/bin:$PATH
[ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || rustup target add $target
[ -n "${ONE_THREAD:-}" ] || [ -d "$(rustc --print sysroot)/lib/rustlib/src" ] || rustup component add rust-src
[ -d web/node_modules ] || npm ci --prefix web --silent --no-audit --no-fund

# build FOLDER FLAGS [ARGUMENT...] leaves the module in FOLDER/kanju.wasm.
build() {
    local folder=$1 flags=$2
    shift 2
    # The search recurses once for each ply, so it needs far more stack than a module has by default.
    RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=33554432 $flags" cargo build --release --locked \
        --no-default-features --features wasm --bin kanju-wasm --target $target --target-dir "$folder" "$@"
    # Asyncify lets the module leave its stack; see web/engine/module.js. It slows every function that may do so,
    # and would count each that can panic among them.
    local built=$folder/$target/release/kanju-wasm.wasm
    [ "$folder/kanju.wasm" -nt "$built" ] || web/node_modules/.bin/wasm-opt "$built" -o "$folder/kanju.wasm" \
        --asyncify -O1 --strip-debug --pass-arg=asyncify-imports@kanju.on_new_stack,kanju.pause,kanju.start_thread \
        --pass-arg='asyncify-removelist@*4core9panicking*,*4core3fmt*,*5alloc3fmt*,*5alloc7raw_vec*,*5alloc5alloc*,*_fail*,*rust_alloc*,*dlmalloc*'
}

build target/wasm ""
# Threads need a standard library that is built with atomics, and only an unstable flag of cargo builds one.
# parking_lot can wait in WebAssembly only with its feature `nightly`.
shared="-C target-feature=+atomics"
for flag in shared-memory import-memory initial-memory=$((64 << 20)) max-memory=$((2 << 30)) \
    export={__wasm_init_tls,__tls_size,__stack_pointer}; do
    shared+=" -C link-arg=--$flag"
done
[ -n "${ONE_THREAD:-}" ] || RUSTC_BOOTSTRAP=1 build target/wasm-threads "$shared" -Zbuild-std=std,panic_abort \
    --features parking_lot/nightly

site=target/web
rm -rf $site
mkdir -p $site/{engine,page,viewer}
cp web/index.html LICENSE THIRD-PARTY-NOTICES.txt $site/
cp web/engine/*.js $site/engine/
cp web/page/page.css $site/page/
cp web/viewer/viewer.css $site/viewer/
node web/tools/bundle.js page "$PWD/$site/page/app.js"
cp target/wasm/kanju.wasm $site/engine/
[ -n "${ONE_THREAD:-}" ] || cp target/wasm-threads/kanju.wasm $site/engine/kanju-threads.wasm
node web/tools/manifest.js $site/engine >$site/engine/engine.json
files=$(cd $site && echo index.html THIRD-PARTY-NOTICES.txt */*)
# shellcheck disable=SC2086
digest=$(cd $site && cat $files | cksum | tr ' ' -)
sed "s|\"FILES\"|\"$digest $files\"|" web/offline.js >$site/offline.js
# Node.js takes .js files for modules only when it is told to.
echo '{ "type": "module" }' >$site/engine/package.json

if [ "${1:-}" = serve ]; then
    echo "Open http://localhost:${2:-8000}/"
    exec python3 -m http.server --bind 127.0.0.1 --directory $site "${2:-8000}"
fi
