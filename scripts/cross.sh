# Sourced after packages.sh, to build for other systems and to run Windows programs under Wine.
#
#   need_targets $WASM $WINDOWS    installs what is missing
#   cross cargo build --target $WINDOWS
#   need_wine                      after which `wine a.exe` and `cross cargo test` work

ARM=aarch64-unknown-linux-gnu
WASM=wasm32-unknown-unknown
WINDOWS=x86_64-pc-windows-gnu
# The oldest Rust that Ratchet supports, so that its builds also show that two compilers agree.
CONDA_RUST=1.94.0
CONDA_PREFIX_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/ratchet/rust-$CONDA_RUST
MINGW_PACKAGES=(gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32)

give_up() {
  say "$*"
  exit 2
}

# cross COMMAND...
# Runs it with the Rust that need_targets chose.
cross() {
  PATH=$cross_path \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
    "$@"
}

# has_targets RUSTC TARGET...
has_targets() {
  local target
  for target in "${@:2}"; do
    compgen -G "$("$1" --print target-libdir --target "$target" 2>/dev/null)/libstd*.rlib" >/dev/null ||
      return 1
  done
}

# need_targets TARGET...
# Chooses the user's own Rust if it has these targets or can get them, and otherwise conda-forge's.
need_targets() {
  need_rust
  local packages=()
  command -v cc >/dev/null || packages+=(build-essential)
  [[ " $* " != *" $ARM "* ]] || packages+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
  [[ " $* " != *" $WINDOWS "* ]] || command -v x86_64-w64-mingw32-g++ >/dev/null ||
    packages+=("${MINGW_PACKAGES[@]}")
  ((${#packages[@]} == 0)) || need_packages "building for $*" "${packages[@]}"
  one_at_a_time "${PACKAGES_LOCK%/*}/cross.sh" choose_rust "$@"
}

choose_rust() {
  cross_path=$PATH
  has_targets rustc "$@" && return
  # If conda-forge's Rust is here, rustup has failed before.
  if [[ ! -d $CONDA_PREFIX_DIR ]] && command -v rustup >/dev/null; then
    say "installing $* with rustup"
    # With no way to its server, rustup may wait for many minutes.
    timeout "${RUSTUP_SECONDS:-60}" rustup target add "$@" >&2 && has_targets rustc "$@" && return
    say "rustup could not get them. If it was only slow, raise RUSTUP_SECONDS from 60"
  fi
  cross_path=$CONDA_PREFIX_DIR/bin:$PATH
  has_targets "$CONDA_PREFIX_DIR/bin/rustc" "$@" && return
  install_conda_rust "$@"
  [[ " $* " != *" $WINDOWS "* ]] || build_windows_std
}

install_conda_rust() {
  has_targets "$CONDA_PREFIX_DIR/bin/rustc" $ARM $WASM &&
    [[ -d $CONDA_PREFIX_DIR/lib/rustlib/src ]] && return
  command -v micromamba >/dev/null ||
    give_up "run 'rustup target add $*', or install micromamba to use conda-forge's Rust"
  say "installing conda-forge's Rust $CONDA_RUST in $CONDA_PREFIX_DIR"
  micromamba create -y -q -p "$CONDA_PREFIX_DIR" -c conda-forge \
    "rust=$CONDA_RUST" "rust-src=$CONDA_RUST" "rust-std-$ARM" "rust-std-$WASM" >&2 ||
    give_up "conda-forge's Rust could not be installed"
}

# conda-forge has none. Once it is built and in place, Windows is a target like any other.
build_windows_std() {
  local rustlib=$CONDA_PREFIX_DIR/lib/rustlib object
  local library=$rustlib/src/rust/library build=$rustlib/$WINDOWS/build
  local built=$build/$WINDOWS/release/deps
  say "building Rust's standard library for Windows, once"
  # From its own folder, to leave the project's settings out. It is optimised only a little, as it
  # serves tests.
  (cd "$library" && cross env RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR="$build" \
    RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes -Awarnings" \
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_INCREMENTAL=false \
    cargo build --quiet --locked --release --target $WINDOWS --package sysroot) ||
    give_up "the standard library for Windows could not be built"
  mkdir -p "$build/lib"
  cp "$built"/*.rlib "$build/lib"
  for object in rsbegin rsend; do
    cross env RUSTC_BOOTSTRAP=1 rustc --target $WINDOWS --emit=obj -Cpanic=abort -Awarnings \
      -o "$build/lib/$object.o" "$library/rtstartup/$object.rs" || give_up "$object.rs did not build"
  done
  rm -rf "$rustlib/$WINDOWS/lib"
  mv "$build/lib" "$rustlib/$WINDOWS/lib"
  rm -rf "$build"
}

# Makes a Windows of its own in the build folder, and leaves the user's alone. Call it after
# need_targets, and after DISPLAY is set if a window is to open. `wineserver -k` ends all of it.
need_wine() {
  command -v wine >/dev/null || need_packages "running Windows programs" wine wine64
  command -v wine >/dev/null || give_up "wine was not found"
  WINEPREFIX=$(realpath -m "${CARGO_TARGET_DIR:-target}/wine")
  # No .NET, no browser engine, and no entries in the user's menus.
  export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  [[ ! -e $WINEPREFIX/ready ]] || return 0

  say "setting up Wine in $WINEPREFIX"
  mkdir -p "$WINEPREFIX"
  { wineboot --init && wine winecfg -v win10; } >"$WINEPREFIX/setup.log" 2>&1 ||
    give_up "Wine could not be set up: see $WINEPREFIX/setup.log"
  # Every Rust program imports this function, which Wine 8 lacks.
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -x c -o "$library" - -ladvapi32 <<'END'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
  return SystemFunction036(buffer, length);
}
END
  touch "$WINEPREFIX/ready"
}
