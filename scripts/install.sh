# shellcheck shell=bash
# Installs what is missing, for scripts/lab and scripts/test. All of its output goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
rust_version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' "$root/Cargo.toml")
rust_advice="Rust $rust_version or later is needed; install it from https://rustup.rs and try again"
missing=()

fail_with() {
  printf 'error: %s\n' "$1" >&2
  exit 1
}

has_command() {
  command -v "$1" >/dev/null
}

# require_command COMMAND PACKAGE: notes the Debian package if the command is absent.
require_command() {
  has_command "$1" || missing+=("$2")
}

# What building and measuring need.
require_lab_tools() {
  require_rust
  require_command cc build-essential
  require_command ld binutils
  require_command valgrind valgrind
  has_llvm 22 || has_llvm 19 || missing+=(llvm-22-dev)
}

has_llvm() {
  has_command "llvm-config-$1" && [[ -e "$("llvm-config-$1" --includedir)/llvm-c/Core.h" ]]
}

# Sets llvm_flags to cargo's flags for the LLVM that is installed. The default is 22.
select_llvm() {
  llvm_flags=()
  # shellcheck disable=SC2034 # The scripts that source this file read it.
  has_llvm 22 || llvm_flags=(--no-default-features --features dictlab/llvm19)
}

require_node() {
  local required
  required=$(sed -n 's/.*"node": ">=\(.*\)".*/\1/p' "$root/lab/report/package.json")
  if ! has_command node || ! has_command npm || ! is_version_at_least "$(node --version | tr -d v)" "$required"; then
    fail_with "the tests need Node.js $required or later, with npm; install it from https://nodejs.org and try again"
  fi
}

is_version_at_least() {
  printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet
}

install_missing() {
  ((${#missing[@]})) || return 0
  local advice="install these Debian packages, or your system's equivalents, and try again: ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  has_command apt-get || fail_with "there is no apt-get; $advice"
  if ((EUID != 0)); then
    has_command sudo || fail_with "installing needs root, and there is no sudo; $advice"
    apt=(sudo "${apt[@]}")
  fi
  echo "installing ${missing[*]}" >&2
  # One unreachable source fails the update, though the packages may come from another.
  "${apt[@]}" update </dev/null >&2 || true
  apt-cache show llvm-22-dev &>/dev/null || missing=("${missing[@]/#llvm-22-dev/llvm-19-dev}")
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 || fail_with "apt-get failed; $advice"
}

# Debian's `rustc` is too old, so a compiler comes from rustup.
require_rust() {
  # A shell that was open when rustup was installed does not have it on its path.
  PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin
  is_rust_recent && return 0
  has_command rustup || fail_with "$rust_advice"
  echo "installing Rust $rust_version" >&2
  rustup toolchain install "$rust_version" --profile minimal --no-self-update </dev/null >&2 || fail_with "$rust_advice"
  export RUSTUP_TOOLCHAIN=$rust_version
}

is_rust_recent() {
  local found
  found=$(rustc --version 2>/dev/null | cut -d' ' -f2) || return 1
  has_command cargo && is_version_at_least "$found" "$rust_version"
}
