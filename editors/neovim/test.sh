#!/bin/sh
# Tests this configuration in headless Neovim. Usage: test.sh SERVER
set -eu
server=${1:?usage: test.sh SERVER}
here=$(cd "$(dirname "$0")" && pwd)
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
TMPDIR=$state XDG_STATE_HOME=$state XDG_CACHE_HOME=$state nvim --clean --headless -n -l "$here/test.lua" "$here" "$server"
