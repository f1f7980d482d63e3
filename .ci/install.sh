# What the scripts here share, mostly for installing what they need on Debian.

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

# Version 10 has no .NET Standard of its own, and would fetch it from a registry.
use_dotnet() {
  conda_programs dotnet dotnet-sdk=8
  DOTNET_ROOT=$(realpath -m "${CARGO_TARGET_DIR:-target}")/conda/dotnet/lib/dotnet
  export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
}

# use_unpacked SUITE ARCHITECTURE PACKAGE...: unpacks Debian's packages, with all that they depend on,
# into the Cargo target folder, and leaves the system alone. `$unpacked` is then their root.
use_unpacked() {
  local home mirror
  home=$(realpath -m "${CARGO_TARGET_DIR:-target}")/debian/$1-$2-$3
  unpacked=$home/root
  [ ! -e "$home/.complete" ] || return 0
  rm -rf "$home"
  mkdir -p "$unpacked" "$home"/{lists,archives}/partial
  : >"$home/status"
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >"$home/sources.list"
  cat >"$home/apt.conf" <<END
Dir { Cache "$home"; State::lists "$home/lists"; State::status "$home/status"; }
Dir::Etc { sourcelist "$home/sources.list"; sourceparts "-"; }
#clear APT::Architectures;
APT { Architecture "$2"; Architectures { "$2"; }; Install-Recommends "false"; }
END
  quietly apt-get -c "$home/apt.conf" update
  quietly apt-get -c "$home/apt.conf" install --yes --download-only "${@:3}"
  find "$home/archives" -name '*.deb' -exec dpkg --extract {} "$unpacked" \; -delete
  touch "$home/.complete"
}

# unpacked_command NAME PROGRAM [ARGUMENT...]: prints the path of a script that runs a program of
# `$unpacked` with that root's own loader and libraries.
unpacked_command() {
  local script=$unpacked/../$1 loader folders
  loader=$(find "$unpacked" -type f -name 'ld-linux*.so.2' -print -quit)
  folders=$(printf '%s:' "$unpacked"/{,usr/}lib/*-linux-gnu{,/pulseaudio})$unpacked/usr/lib
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' \
    "$(printf '%q ' "$loader" --library-path "$folders" "$unpacked/$2" "${@:3}")" >"$script"
  chmod +x "$script"
  realpath "$script"
}

# copy_checkout FOLDER: the files as they are now, committed or not.
copy_checkout() {
  mkdir -p "$1"
  git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -xm -C "$1"
}

# snapshot_checkout FOLDER: the same, as a repository of one commit.
snapshot_checkout() {
  copy_checkout "$1"
  git -C "$1" init --quiet
  git -C "$1" add --all
  git -C "$1" -c user.name=ci -c user.email=ci@localhost commit --quiet --message Snapshot
}
