#!/usr/bin/env bash
# Prints the notes of a release. It fails if the tag is not the manifest's version, or the changelog lacks that.
#
#     scripts/release_notes.sh TAG
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -1)
if [ "${1:-}" != "v$version" ]; then
    echo "The tag is '${1:-}', but the version in Cargo.toml needs 'v$version'." >&2
    exit 1
fi
changes=$(awk -v version="$version" '/^## / { inside = ($2 == version); next } inside' CHANGELOG.md)
if [ -z "$changes" ]; then
    echo "CHANGELOG.md has nothing under '## $version'." >&2
    exit 1
fi
sed "s/VERSION/$version/g" packaging/release-notes.md
printf '%s\n' "$changes"
