# On a tag such as v0.1.0, builds the addon for each platform, runs it there, and publishes every package with provenance.
# This workflow passes actionlint, and has not yet been run on GitHub. docs/releasing.md says what it needs.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.94.0

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  addon:
    name: build ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      matrix: &platforms
        include:
          # A binary needs the glibc that it was linked with, so those for Linux come from the oldest runners.
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
          - { platform: win32-arm64, runner: windows-11-arm }
    env:
      BUILD: import('./scripts/addon.mjs').then(({ buildAddon }) => buildAddon())
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - if: ${{ !endsWith(matrix.platform, 'musl') }}
        shell: bash
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          node --eval "$BUILD"
      - if: endsWith(matrix.platform, 'musl')
        run: |
          docker run --rm --volume "$PWD:/optate" --workdir /optate --env BUILD "rust:$RUSTUP_TOOLCHAIN-alpine" \
            sh -c 'apk add musl-dev nodejs && node --eval "$BUILD"'
      - uses: actions/upload-artifact@v7
        with:
          name: addon-${{ matrix.platform }}
          path: native/${{ matrix.platform }}.*.node
          if-no-files-found: error

  pack:
    needs: addon
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          pattern: addon-*
          merge-multiple: true
          path: native
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: npm ci
      - shell: bash
        run: |
          npm run --silent release -- --tag "$GITHUB_REF_NAME" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" |
            xargs --max-args 1 basename > order.txt
          mv order.txt build/release
          cp test/switching/support/check-addon.mjs build/release
      - run: cargo package --locked --package optate
        working-directory: rust
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: build/release

  try:
    name: try ${{ matrix.platform }}
    needs: pack
    runs-on: ${{ matrix.runner }}
    strategy:
      matrix: *platforms
    env:
      TRY: npm install --prefix . ./optate-[0-9]*.tgz ./optate-native-${{ matrix.platform }}-[0-9]*.tgz && node check-addon.mjs
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: release
      - if: ${{ !endsWith(matrix.platform, 'musl') }}
        shell: bash
        run: sh -c "$TRY"
      - if: endsWith(matrix.platform, 'musl')
        run: docker run --rm --volume "$PWD:/release" --workdir /release node:24-alpine sh -c "$TRY"

  publish:
    needs: [ci, try]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: build/release
      - name: Publish each package that an earlier attempt did not
        working-directory: build/release
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          npm config set "$(npm config get registry | cut -d : -f 2-):_authToken" "$NPM_TOKEN"
          while read -r file; do
            name=$(tar -xzOf "$file" package/package.json | jq --raw-output '.name + "@" + .version')
            [ -n "$(npm view "$name" version 2>/dev/null)" ] || npm publish --provenance "./$file"
          done < order.txt
      - name: Publish the crate
        working-directory: rust
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          cargo publish --locked --package optate
