#!/bin/sh
# Installs the hekate binary, without root.
#
#   HEKATE_VERSION       the release to install; by default the latest
#   HEKATE_INSTALL_DIR   where the binary goes; by default ~/.local/bin
#   HEKATE_DOWNLOAD_URL  a folder that holds hekate-<os>-<arch>.tar.gz and SHA256SUMS
#
# Run from a checkout, it compiles that checkout instead of downloading.

# sh reads to the closing brace before it runs anything, so a download of this script that is cut off does nothing.
{
set -eu

# The release workflow writes its repository's address here, in the copy that it publishes.
releases=''

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

fail() {
  say "error: $1; nothing was changed"
  say "hint: $2"
  exit 1
}

system_name() {
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=darwin ;;
    *) fail "there is no build for $(uname -s)" "Hekate runs on Linux and macOS; on Windows, use WSL" ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) arch=x64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) fail "there is no build for $(uname -m)" "Hekate runs on x64 and arm64" ;;
  esac
  # A shell under Rosetta reports x86_64 on Apple silicon.
  if [ $os = darwin ] && [ "$(sysctl -n sysctl.proc_translated 2>/dev/null)" = 1 ]; then arch=arm64; fi
  if [ $os = darwin ] && release=$(sw_vers -productVersion 2>/dev/null) && [ "${release%%.*}" -lt 13 ]; then
    fail "this is macOS $release, and Hekate needs 13 or later" "upgrade macOS"
  fi
  libc=
  if [ $os = linux ] && ldd --version 2>&1 | grep -qi musl; then libc=-musl; fi
  echo "$os-$arch$libc"
}

fetch() {
  case $1 in
    http://* | https://*)
      if has curl; then
        curl -fsSL --connect-timeout 20 --speed-limit 1 --speed-time 60 -o "$2" "$1"
      elif has wget; then
        wget -q -T 60 -t 1 -O "$2" "$1"
      else
        fail "neither curl nor wget is installed" "install one of them"
      fi
      ;;
    *) cp "${1#file://}" "$2" ;;
  esac || fail "could not download $1" "check the address and the connection, then run this again"
}

sha256() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  else
    openssl dgst -sha256 -r
  fi | cut -d ' ' -f 1
}

download() {
  archive=hekate-$(system_name).tar.gz
  has sha256sum || has shasum || has openssl || fail "nothing here can compute a SHA-256" "install coreutils"
  say "Downloading $archive"
  fetch "$1/SHA256SUMS" "$stage/SHA256SUMS"
  expected=$(tr -d '\r*' <"$stage/SHA256SUMS" | awk -v name="$archive" '$2 == name { print tolower($1); exit }')
  [ -n "$expected" ] || fail "$1/SHA256SUMS does not list $archive" "that release has no build for this system"
  fetch "$1/$archive" "$stage/$archive"
  [ "$(sha256 <"$stage/$archive")" = "$expected" ] ||
    fail "the SHA-256 checksum of $archive is wrong" "the download is damaged or incomplete; run this again"
  if ! tar -xzof "$stage/$archive" -C "$stage" || [ ! -f "$stage/hekate" ]; then
    fail "could not unpack hekate from $archive" "check the free space in $folder"
  fi
}

compile() {
  has node || fail "compiling a checkout needs Node 20 or later, and npm" "install them, or set HEKATE_DOWNLOAD_URL"
  system_name >/dev/null
  say "Compiling $1"
  node "$1/scripts/bun.mjs" scripts/compile.ts "$stage/hekate" </dev/null >/dev/null ||
    fail "the checkout did not compile" "see the messages above"
}

obtain() {
  here=$(dirname "$0")
  if [ -n "${HEKATE_DOWNLOAD_URL:-}" ]; then
    download "${HEKATE_DOWNLOAD_URL%/}"
  elif [ "${0##*/}" = install.sh ] && [ -f "$here/scripts/compile.ts" ] && [ -f "$here/src/main.ts" ]; then
    compile "$(cd -P "$here" && pwd)"
  elif [ -z "$releases" ]; then
    fail "this copy of the script knows no release address" "set HEKATE_DOWNLOAD_URL, or run sh install.sh in a checkout"
  elif [ "$wanted" = latest ]; then
    download "$releases/latest/download"
  else
    download "$releases/download/v$wanted"
  fi
}

advise_on_path() {
  case :$PATH: in
    *:"$folder":* | *:"$folder"/:*)
      first=$(command -v hekate)
      cmp -s "$first" "$folder/hekate" || say "$first comes earlier on your PATH; remove it to use this one."
      return
      ;;
  esac
  line="export PATH=\"$folder:\$PATH\""
  case ${SHELL:-} in
    */fish) line="fish_add_path \"$folder\"" profile=.config/fish/config.fish ;;
    */zsh) profile=.zshrc ;;
    # On a Mac each terminal starts a login shell, which does not read .bashrc.
    */bash) if [ "$(uname -s)" = Darwin ]; then profile=.bash_profile; else profile=.bashrc; fi ;;
    *) profile=.profile ;;
  esac
  say "$folder is not on your PATH. Run this line, and add it to ~/$profile:"
  say "  $line"
}

unset CDPATH
wanted=${HEKATE_VERSION:-latest}
wanted=${wanted#v}
folder=${HEKATE_INSTALL_DIR:-$HOME/.local/bin}
case $folder in \~/*) folder=$HOME/${folder#??} ;; esac

# A rename is atomic only within one file system, so the new binary is prepared beside the old.
if ! mkdir -p "$folder" || ! folder=$(cd "$folder" && pwd) || ! stage=$(mktemp -d "$folder/.hekate-install.XXXXXX"); then
  fail "cannot write to $folder" "set HEKATE_INSTALL_DIR to a folder of your own"
fi
trap 'rm -rf "$stage"' EXIT
trap 'exit 130' HUP INT TERM
[ ! -d "$folder/hekate" ] || fail "$folder/hekate is a folder" "move it away, or set HEKATE_INSTALL_DIR"

obtain
chmod 755 "$stage/hekate"
version=$("$stage/hekate" --version </dev/null) ||
  fail "the new binary does not run on this system" "on Alpine it needs: apk add libstdc++ libgcc"
[ "$wanted" = latest ] || [ "$wanted" = "$version" ] ||
  fail "HEKATE_VERSION asks for $wanted, but this is $version" "unset it, or set HEKATE_DOWNLOAD_URL to that release"

# Running processes keep the old file, and start the new one from here on.
mv -f "$stage/hekate" "$folder/hekate"
say "Installed hekate $version as $folder/hekate"
advise_on_path
say "Next: hekate init"
}
