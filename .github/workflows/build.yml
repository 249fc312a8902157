# Tests each change. A tag such as v0.1.0 also publishes the update site on GitHub Pages, and the archives as a release.
name: Build
on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The build takes Trace Compass from Debian's archive. Slurm's test needs namespaces, and skips here.
    container:
      image: debian:12
      options: --init
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last is the one that builds.
          java-version: |
            25
            17
      - run: JAVA_25_HOME=$JAVA_HOME_25_X64 releng/test
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: target/dist

  trace-compass-12:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      COMMGLYPH_PLATFORM: eclipse
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - run: releng/test workbench

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: pages
        uses: actions/deploy-pages@v4
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes commglyph-*
        env:
          GH_TOKEN: ${{ github.token }}
