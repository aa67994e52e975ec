name: compilers
description: Installs the Rust that RUSTUP_TOOLCHAIN names, Python and Node.js.

runs:
  using: composite
  steps:
    - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      shell: bash
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - uses: actions/setup-node@v6
      with:
        node-version: 20
