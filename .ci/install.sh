# What the scripts here share, for installing what they need on Debian.

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1) || { echo "$log" >&2; fail "$*"; }
}

# debian_packages PACKAGE...
debian_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  quietly "${as_root[@]}" apt-get update
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "$@"
}

# conda_programs NAME PACKAGE...: puts conda-forge's packages first on the PATH. They are kept in the
# Cargo target folder, under conda/NAME.
conda_programs() {
  local prefix
  prefix=$(realpath -m "${CARGO_TARGET_DIR:-target}")/conda/$1
  if [ ! -e "$prefix/.complete" ]; then
    command -v micromamba >/dev/null || fail "micromamba is missing. It is a single program:" \
      "install it by the Mamba project's guide, or from conda-forge's package of that name."
    rm -rf "$prefix"
    quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
    touch "$prefix/.complete"
  fi
  export PATH=$prefix/bin:$PATH
}
