# Sourced by the scripts that use the binaries as a user would, after packages.sh.

fail() {
  say "$*"
  exit 1
}

# wait_until WHAT COMMAND...
wait_until() {
  local deadline=$((SECONDS + 1200))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1"
    sleep 0.2
  done
}

# Gives the script a display, user folders and the folder `work`, which all end when it does.
start_sandbox() {
  command -v Xvfb >/dev/null || fail "Xvfb was not found"
  work=$(mktemp -d)
  Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x1024x24 3>"$work/display" 2>/dev/null &
  xvfb=$!
  trap stop_sandbox EXIT
  has_display() {
    kill -0 $xvfb 2>/dev/null || fail "Xvfb did not start"
    [[ -s $work/display ]]
  }
  wait_until Xvfb has_display
  DISPLAY=:$(<"$work/display")
  export DISPLAY XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config
}

stop_sandbox() {
  kill $xvfb 2>/dev/null || true
  rm -rf "$work"
}
