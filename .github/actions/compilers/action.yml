name: compilers
description: Installs the Rust that RUSTUP_TOOLCHAIN names, Node.js, and Python with what the packaging needs.

runs:
  using: composite
  steps:
    - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      shell: bash
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - run: pip install -r packaging/requirements.txt
      shell: bash
    - uses: actions/setup-node@v6
      with:
        node-version: 20
