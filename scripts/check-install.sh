#!/usr/bin/env bash
# Installs the package into empty folders, from its tarball and from git (the last commit), and uses it there.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

(cd "$root" && npm pack --silent --pack-destination "$work" >/dev/null)

for source in "$work"/hedgerow-*.tgz "git+file://$root"; do
  echo "Installing from $source"
  cd "$(mktemp -d -p "$work")"
  echo '{ "private": true }' >package.json
  npm install --silent "$source" express
  node -e "
    const { strictEqual } = require('node:assert');
    strictEqual(require('hedgerow').createGuard().scanSync('jo@example.com').text, '[EMAIL]');
    for (const entry of ['express', 'fetch', 'eval']) require('hedgerow/' + entry);
    import('hedgerow').then(({ createGuard }) => strictEqual(createGuard, require('hedgerow').createGuard));"
  npx --no hedgerow eval | grep 'Action accuracy'
  node node_modules/hedgerow/examples/demo.js | grep 'content_blocked'
done
