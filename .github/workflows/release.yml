# A version tag makes a release. docs/releasing.md says what the repository's owner has to switch on.
name: release

on:
  push:
    # A version without its `v` is taken too, so that it is refused aloud.
    tags: ["v[0-9]*", "V[0-9]*", "[0-9]*"]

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
        run: .github/release.sh check "$GITHUB_REF_NAME"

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
      - run: .github/release.sh publish "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: release
    if: vars.PUBLISH_PAGE != 'false'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - name: Keep a newer page, whose users' shelves an older one may not read
        id: tag
        run: .github/release.sh newest "$GITHUB_REF_NAME" | sed 's/^/is_newest=/' >>"$GITHUB_OUTPUT"
      - if: steps.tag.outputs.is_newest == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir site
          gh release download "$GITHUB_REF_NAME" --pattern '*-page.tar.gz' --output - | tar -xz -C site --strip-components=1
      - if: steps.tag.outputs.is_newest == 'true'
        uses: actions/upload-pages-artifact@v4
        with:
          path: site
          # A second attempt at this job may not use the first one's name.
          name: page-${{ github.run_attempt }}
      - if: steps.tag.outputs.is_newest == 'true'
        id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: page-${{ github.run_attempt }}
      - if: steps.tag.outputs.is_newest == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
          PAGE: ${{ steps.deploy.outputs.page_url }}
        run: .github/release.sh link "$GITHUB_REF_NAME" "$PAGE"
