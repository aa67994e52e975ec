# A version tag makes a release. docs/releasing.md says what the repository's owner has to switch on.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - name: Refuse a tag that is not the manifest's version
        run: scripts/release_notes.sh "$GITHUB_REF_NAME"

  build:
    needs: version
    uses: ./.github/workflows/build.yml

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: sha256sum kanju-* >SHA256SUMS
        working-directory: dist
      - name: Make the release, which is seen only once all its files are there
        env:
          GH_TOKEN: ${{ github.token }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: |
          scripts/release_notes.sh "$GITHUB_REF_NAME" >notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --prerelease="$IS_PRERELEASE" \
            --title "Kanju ${GITHUB_REF_NAME#v}" --notes-file notes.md

  page:
    needs: release
    if: ${{ !contains(github.ref_name, '-') }}
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release-web
      - run: mkdir site && tar -xzf kanju-*-page.tar.gz -C site --strip-components=1
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
          # A second attempt at this job may not use the first one's name.
          name: page-${{ github.run_attempt }}
      - id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: page-${{ github.run_attempt }}
