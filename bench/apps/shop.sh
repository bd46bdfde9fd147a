#!/usr/bin/env bash
# The example shop of this repository. Its login is in examples/shop/README.md.
#
# Usage: shop.sh install | serve PORT
set -euo pipefail

[ "${1:-}" = install ] || exec node "$(dirname "$0")/../../examples/shop/server.mjs" "$2"
