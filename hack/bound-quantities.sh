#!/usr/bin/env bash
# bound-quantities.sh CRD: tightens the pattern that controller-gen gives every quantity, which no marker can.
# That lets 1e1.5 through, which would break the manager's watch, and 1e-999999999, which would stall it.
set -euo pipefail

export bounded='^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$'
tightened=$(awk '/^ *pattern: .*KMGTPE/ { $0 = substr($0, 1, index($0, ":") + 1) ENVIRON["bounded"] } 1' "$1")
echo "$tightened" >"$1"
