#!/bin/bash
# Fails if any packages depend on each other in a circle, and names them. Needs a finished build.
set -euo pipefail
cd "$(dirname "$0")/.."
packages=$(jdeps -verbose:package -e 'org\.commglyph\..*' bundles/*/target/classes |
  awk '/^ / && $2 == "->" { print $1, $3 }' | tsort | wc -l)
[ "$packages" -gt 0 ]
echo "No cycles among $packages packages."
