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
          # Linux builds and runs in a container of this system.
          - { platform: linux-x64, runner: ubuntu-24.04, system: bookworm }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, system: bookworm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, system: alpine }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, system: alpine }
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
      - if: ${{ !matrix.system }}
        shell: bash
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          node --eval "$BUILD"
      - if: matrix.system
        env:
          IMAGE: rust:${{ env.RUSTUP_TOOLCHAIN }}-${{ matrix.system }}
          INSTALL: ${{ matrix.system == 'alpine' && 'apk add musl-dev' || 'apt-get update && apt-get install --yes' }}
        run: |
          docker run --rm --volume "$PWD:/optate" --workdir /optate --env BUILD "$IMAGE" \
            sh -c "$INSTALL nodejs && node --eval \"\$BUILD\""
      - if: matrix.system == 'bookworm'
        name: Check that it needs no glibc after 2.34
        shell: bash
        run: |
          newest=$(objdump --dynamic-syms native/*.node | grep --only-matching --perl-regexp 'GLIBC_2\.\K\d+' | sort -n | tail -1)
          [ "$newest" -le 34 ]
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
      - name: Trace the WebAssembly that was packed
        run: npm test -- assurance/trace
        env:
          OPTATE_BACKENDS: relaxed,simd128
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
      - if: ${{ !matrix.system }}
        shell: bash
        run: sh -c "$TRY"
      - if: matrix.system
        run: docker run --rm --volume "$PWD:/release" --workdir /release node:24-${{ matrix.system }} sh -c "$TRY"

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
          case $GITHUB_REF_NAME in *-*) tag=next ;; *) tag=latest ;; esac
          while read -r file; do
            name=$(tar -xzOf "$file" package/package.json | jq --raw-output '.name + "@" + .version')
            ours="sha512-$(openssl dgst -sha512 -binary "$file" | base64 --wrap 0)"
            [ "$(npm view "$name" dist.integrity 2>/dev/null)" = "$ours" ] || npm publish --provenance --tag "$tag" "./$file"
          done < order.txt
      - name: Publish the crate
        working-directory: rust
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          cargo publish --locked --package optate
