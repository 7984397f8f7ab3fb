#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root="${LABKIT_AUTOGRADER:-/autograder}"
umask 022

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv libseccomp2
fi
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
  echo "labkit needs Python 3.10 or later. Choose the Ubuntu 22.04 base image." >&2
  exit 1
fi

# Students' programs can read this environment, so the lab and its solution stay out of it.
python3 -m venv "$root/venv"
python="$root/venv/bin/python"
"$python" -m pip install --quiet --disable-pip-version-check -r "$root/source/requirements.txt"
libraries=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp -R "$root/source/packages/." "$libraries"
mkdir -p "$libraries/labkit_content"  # empty: it marks this as an installation, not a checkout
"$python" -m compileall -q "$libraries/autograder" "$libraries/graphics_ext"
chmod 700 "$root/source"

"$python" -I -m autograder.lms.gradescope_run "$root" --self-test
