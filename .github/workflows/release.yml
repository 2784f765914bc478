# A version tag drafts a release with the files of .ci/release, and publishes the site on GitHub Pages.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: ubuntu-24.04, parts: x86_64-unknown-linux-gnu site }
          - { system: ubuntu-24.04-arm, parts: aarch64-unknown-linux-gnu }
          - { system: macos-15, parts: aarch64-apple-darwin }
          - { system: windows-2025, parts: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: { python-version: "3.12" }
      - run: rustup target add wasm32-unknown-unknown
      - run: PYTHON=python .ci/release dist ${{ matrix.parts }}
        shell: bash
      - uses: actions/upload-artifact@v7
        with: { name: "files-${{ matrix.system }}", path: dist }

  semver:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with: { fetch-depth: 0 }
      - run: cargo install --locked cargo-semver-checks && .ci/semver

  publish:
    needs: [build, semver]
    runs-on: ubuntu-24.04
    permissions: { contents: write, pages: write, id-token: write }
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v8
        with: { pattern: files-*, merge-multiple: true, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env: { GH_TOKEN: "${{ github.token }}" }
      - run: unzip -q dist/*-site.zip && mv nemoroth-*-site site
      - uses: actions/upload-pages-artifact@v5
        with: { path: site }
      - uses: actions/deploy-pages@v5
