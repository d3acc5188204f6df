name: Release

on:
  push:
    tags: ["v*"]

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    # Only a Mac can sign the binary for Intel Macs.
    runs-on: macos-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Build the archives
        run: npm ci && HEKATE_RELEASES_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases" npm run release
      - name: Verify both signatures
        run: |
          for archive in dist/release/hekate-darwin-*.tar.gz; do
            tar -xzf "$archive" -C "$RUNNER_TEMP" hekate
            codesign --verify "$RUNNER_TEMP/hekate"
          done
      - name: Install from them
        run: HEKATE_DOWNLOAD_URL=dist/release HEKATE_VERSION="$GITHUB_REF_NAME" sh dist/release/install.sh
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
