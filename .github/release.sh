#!/usr/bin/env bash
# The steps of the workflow `release`. Each may be run again after a failure.
#
#     .github/release.sh check TAG       fails unless the manifests and the changelog have the tag's version
#     .github/release.sh publish TAG     makes the GitHub release of the files in dist/
#     .github/release.sh newest TAG      prints whether no tag has a higher version, and it is no pre-release
#     .github/release.sh link TAG URL    puts the page's address at the head of the release's notes
set -euo pipefail
cd "$(dirname "$0")/.."
tag=$2
version=${tag#v}

fail() {
    echo "$1" >&2
    exit 1
}

changes() {
    awk -v version="$version" '/^## / { inside = ($2 == version); next } inside' CHANGELOG.md
}

check() {
    local manifest declared package
    for manifest in Cargo.toml python/Cargo.toml; do
        declared=$(sed -n 's/^version = "\(.*\)"/\1/p' $manifest | head -1)
        [ "$tag" = "v$declared" ] || fail "The tag is $tag, but the version in $manifest needs v$declared."
    done
    for package in kanju kanju-python; do
        grep -A1 -x "name = \"$package\"" Cargo.lock | grep -qFx "version = \"$version\"" ||
            fail "Cargo.lock has another version of $package: run cargo check."
    done
    [ -n "$(changes)" ] || fail "CHANGELOG.md has nothing under '## $version'."
}

notes() {
    sed -e "s/VERSION/$version/g" -e "s|SOURCE|$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$tag|g" packaging/release-notes.md
}

newest() {
    local highest
    highest=$(git ls-remote --tags --refs origin 'v*' | sed -n 's|.*refs/tags/\(v[0-9.]*\)$|\1|p' | sort -V | tail -1)
    [ "$tag" = "$highest" ] && echo true || echo false
}

publish() {
    local file state prerelease=false latest
    for file in $(notes | grep -oE "kanju-${version}[-_.a-z0-9]*(zip|gz)"); do
        [ -f "dist/$file" ] || fail "The notes name $file, which was not built."
    done
    (cd dist && sha256sum kanju-* >SHA256SUMS)

    if ! state=$(gh release view "$tag" --json isDraft,assets --jq '"\(.isDraft) \(any(.assets[]; .name == "SHA256SUMS"))"'); then
        { notes && changes; } | gh release create "$tag" --draft --verify-tag --title "Kanju $version" --notes-file -
    elif [ "$state" = "false true" ]; then
        echo "$tag is already published, and its files stay as they are."
        return
    fi
    gh release upload "$tag" --clobber dist/kanju-*
    # The checksums go last, so a release that has them is whole.
    gh release upload "$tag" --clobber dist/SHA256SUMS
    [[ $version != *-* ]] || prerelease=true
    latest=$(newest)
    gh release edit "$tag" --draft=false --prerelease=$prerelease --latest="$latest"
}

link() {
    local line="ブラウザー版 / In a browser: $1" body
    body=$(gh release view "$tag" --json body --jq .body)
    [[ $body == *"$line"* ]] || gh release edit "$tag" --notes "$line"$'\n\n'"$body"
}

case $1 in
    check | publish | newest) "$1" ;;
    link) link "$3" ;;
    *) fail "There is no step $1." ;;
esac
