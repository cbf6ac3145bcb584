#!/usr/bin/env bash
# Install a wheel or a git URL into a clean environment, and run the pack from another folder.
# Usage: scripts/try_install.sh PYTHON WHEEL_OR_URL
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$1" -m venv "$scratch/venv"
bin=$scratch/venv/bin
"$bin/python" -m pip install --quiet "$2"
cd "$scratch"

"$bin/inspect" eval inspect_interactive/proofs --model scripted/reference --limit 8 --log-dir logs --display none
"$bin/python" "$scripts/require_success.py" logs
# Each task loads its bundled data, and the report its template.
"$bin/inspect-interactive" run quick --model scripted/reference --dry-run >/dev/null
"$bin/inspect-interactive" report logs -o report.html

# Without an extra, the error must give the command that installs it.
expect_hint() {
    local extra=$1 output
    shift
    output=$("$@" 2>&1 || true)
    grep -qF "[$extra]" <<<"$output" || { echo "No install hint for $extra in: $output"; exit 1; }
}
expect_hint cluster "$bin/inspect-interactive" run quick --model scripted/reference --workers 2 --log-dir suite
expect_hint ui2html "$bin/inspect-interactive" play ui2html --model-role judge=scripted/none
expect_hint mcp "$bin/inspect-interactive" play proofs --mcp </dev/null

"$bin/python" -m pip install --quiet "inspect_interactive[web]"
"$bin/python" "$scripts/fetch_page.py"
echo "$2 works on $("$bin/python" --version)."
