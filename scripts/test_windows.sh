#!/usr/bin/env bash
# Runs the quick tests with a Windows Python under Wine. It needs Debian or Ubuntu, and micromamba.
# Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
home=${XDG_CACHE_HOME:-$HOME/.cache}/s24db-wine
python=$home/python
export WINEPREFIX=$home/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=d'
export WINEPATH="Z:$python;Z:$python/Library/bin;Z:$python/Scripts"
unset PYTHONDONTWRITEBYTECODE  # Or each of many processes compiles NumPy again.

if ! command -v wine >/dev/null; then
  [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
  $as_root apt-get update -qq
  $as_root apt-get install -y -qq --no-install-recommends wine wine64
fi

if ! cmp -s pyproject.toml "$home/pyproject.toml"; then
  rm -rf "$home"
  micromamba create --quiet --yes --platform win-64 -c conda-forge -p "$python" python=3.12
  rm -rf "$python/lib"  # Its Unix layout would hide Lib, as Windows ignores letter case.
  # pip reads markers for the platform that it runs on, so it would leave colorama out.
  .venv/bin/pip install --quiet --platform win_amd64 --python-version 3.12 --only-binary :all: \
    --target "$python/Lib/site-packages" ".[test]" colorama pip
  # Polars needs a DLL that Wine 8 lacks. Without the package, the tests that use it are skipped.
  rm -rf "$python/Lib/site-packages/polars"
  # Wine 8 lacks the calls behind these two.
  echo 'import sys, _winapi; sys.modules["_wmi"] = None; del _winapi.CopyFile2' \
    >"$python/Lib/site-packages/sitecustomize.py"
  wine wineboot -i
  wine winecfg -v win10
  cp pyproject.toml "$home"
fi

.venv/bin/pip wheel --quiet --no-deps --wheel-dir "$home" .
# Under Wine, Python needs pipes for its standard streams.
{
  wine python -m pip install --quiet --no-index --no-deps --force-reinstall "$home"/s24db-*.whl
  wine python -m pytest --numprocesses "$(nproc)" -m "not slow" -ra "$@"
} < <(:) 2>&1 | cat
