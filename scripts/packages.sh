# Sourced by the other scripts, to get the system packages that they need.

say() { echo "$(basename "$0"): $*" >&2; }

RAYLIB_PACKAGES=(build-essential cmake clang libclang-dev libx11-dev libxrandr-dev libxinerama-dev
  libxcursor-dev libxi-dev libgl1-mesa-dev libgl1-mesa-dri libasound2-dev)
WINDOW_TEST_PACKAGES=(xvfb xdotool x11-xkb-utils)

# one_at_a_time FILE COMMAND...
# For installers, since two of these scripts may run side by side. Any file serves as the lock.
one_at_a_time() {
  if command -v flock >/dev/null; then
    { flock 9 && "${@:2}" 9<&-; } 9<"$1"
  else
    "${@:2}"
  fi
}
PACKAGES_LOCK=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/packages.sh

# need_packages PURPOSE PACKAGE...
# On Debian and its kin, installs those that are missing. Elsewhere it can only name them.
need_packages() { one_at_a_time "$PACKAGES_LOCK" install_packages "$@"; }

install_packages() {
  local purpose=$1 package missing=() as_root=()
  shift
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    say "$purpose needs your system's equivalents of these Debian packages: $*"
    [[ $(uname) != Darwin ]] || say "on macOS, the Xcode command line tools and cmake are enough to play"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "installing what $purpose needs: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "that takes root. As root, run: apt-get install ${missing[*]}"
      exit 2
    fi
    as_root=(sudo)
  fi
  # One broken repository fails the update, though the lists that matter were fetched.
  "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; trying the install anyway"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null || {
    say "the install failed. As root, run: apt-get install ${missing[*]}"
    exit 2
  }
}

need_rust() {
  if ! command -v cargo >/dev/null; then
    say "this needs Rust 1.94 or later, and cargo was not found. See https://rustup.rs"
    exit 2
  fi
  # An older cargo cannot read the manifest, and so cannot name the version that it needs.
  if [[ $(cargo --version) =~ ^cargo\ 1\.([0-9]+) ]] && ((BASH_REMATCH[1] < 94)); then
    say "this needs Rust 1.94 or later, and cargo is 1.${BASH_REMATCH[1]}. See https://rustup.rs"
    exit 2
  fi
}

# build_release PACKAGE...
# Builds them in one go, and sets `binaries` to their folder. Built one after the other, they would
# ask for different features, and so build the engine twice. RELEASE_CONFIG may name a file of settings.
build_release() {
  local manifest=(--locked --manifest-path "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml")
  cargo build --release ${RELEASE_CONFIG:+--config "$RELEASE_CONFIG"} "${manifest[@]}" "${@/#/--package=}"
  binaries=$(cargo metadata --no-deps --format-version 1 "${manifest[@]}" |
    sed 's/.*"target_directory":"\([^"]*\)".*/\1/')/release
}

# file_url FOLDER
file_url() {
  local path=${1//\%/%25}
  path=${path// /%20}
  path=${path//\#/%23}
  path=${path//\?/%3F}
  path=${path//\"/%22}
  echo "file://$path"
}
