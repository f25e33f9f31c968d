# Sourced by the other scripts: makes .venv, installs the kit into it, and gets a Chromium.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${CUAKIT_VENV:-$root/.venv}

fail() {
  echo "$1" >&2
  exit 1
}

make_venv() {
  local python
  for python in ${PYTHON:-python3 python python3.14 python3.13 python3.12 python3.11}; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$python" -m venv --clear "$venv" >/dev/null ||
        fail "$python cannot make a virtual environment: install its venv module (Debian and Ubuntu: python3-venv)."
      return
    fi
  done
  fail "Python 3.11 or later is needed: install it, or name it in PYTHON."
}

# find_python VERSION: prints the path of such a Python. If the machine has none, it gets one from conda-forge.
find_python() {
  local python own=$venv/python$1
  for python in "python$1" "${PYENV_ROOT:-$HOME/.pyenv}/versions/$1".*/bin/python "$own/bin/python"; do
    "$python" -c 'import sys, ensurepip; print(sys.executable)' 2>/dev/null && return
  done
  command -v micromamba >/dev/null || fail "Python $1 is needed: install it, or install micromamba."
  micromamba create --quiet --yes --prefix "$own" --channel conda-forge "python=$1" >&2
  echo "$own/bin/python"
}

# On Debian, with the right to install. Elsewhere, the tests that lack a program say so and are skipped.
install_test_programs() {
  local packages=(bubblewrap chromium chromium-headless-shell git iproute2 util-linux xdotool xvfb) sudo=
  packages+=(fonts-inter fonts-noto-color-emoji)
  # The Selenium example attaches to the kit's browser with it.
  packages+=(chromium-driver)
  # Tests of outside pages install real front-end libraries.
  command -v npm >/dev/null || packages+=(npm)
  # CI builds and runs the image, with a base that it makes itself. Elsewhere, the tests use the engine that is there.
  [ -z "${CI:-}" ] || packages+=(debootstrap iptables netavark podman runc slirp4netns)
  command -v apt-get >/dev/null && ! dpkg -s "${packages[@]}" >/dev/null 2>&1 || return 0
  [ "$(id -u)" = 0 ] || sudo="sudo -n"
  echo "Installing ${packages[*]}" >&2
  { $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}"; } \
    >/dev/null || echo "They could not be installed, so some tests will be skipped." >&2
}

# install_kit [EXTRAS]: installs only when pyproject.toml has changed, or the extras have not been installed yet.
install_kit() {
  local stamp=$venv/.installed-${1:-core}
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 || make_venv
  if [ "$(cat "$stamp" 2>/dev/null)" != "$root $(cksum <"$root/pyproject.toml")" ]; then
    echo "Installing the kit into $venv" >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${1:+[$1]}"
    echo "$root $(cksum <"$root/pyproject.toml")" >"$stamp"
  fi
}

# prepare [EXTRAS]: installs the kit, and a Chromium if there is none.
prepare() {
  install_kit "$@"
  "$venv/bin/cuakit" doctor --install >&2
}

# Installs all that the tests need but the desktop. The system's packages and Python's are fetched at the same time.
prepare_checks() {
  install_test_programs &
  local programs=$!
  install_kit dev
  wait "$programs"
  prepare dev
}

prepare_tests() {
  prepare_checks
  install_desktop
}

install_desktop() {
  # The spreadsheet app's formulas are checked against its LibreOffice too.
  "$venv/bin/cuakit" install desktop >&2 || [ -z "${CI:-}" ]
}
