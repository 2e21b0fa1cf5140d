#!/usr/bin/env bash
# Builds and tests the Solidity sources with the forge and solc of interop/package.json.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

case "${1:-}" in
generate | check | test) ;;
*)
	echo "usage: contracts/build.sh generate | check | test [forge arguments]" >&2
	exit 2
	;;
esac

# The native binary, because npm's launcher does not pass on the exit status.
forges=(../interop/node_modules/@foundry-rs/forge-*/bin/forge)
forge=${forges[0]}
if [[ ! -x $forge ]]; then
	echo "forge is not installed: run 'npm ci --ignore-scripts' in interop/" >&2
	exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export FOUNDRY_OUT=$work/out FOUNDRY_CACHE_PATH=$work/cache FOUNDRY_FUZZ_FAILURE_PERSIST_DIR=$work/fuzz

if [[ $1 == test ]]; then
	"$forge" test --root . "${@:2}"
	exit
fi

"$forge" build --root . --skip .t.sol --quiet
go run ./internal/bindgen "$FOUNDRY_OUT" >"$work/bindings.go"
if [[ $1 == generate ]]; then
	cp "$work/bindings.go" bindings.go
elif ! cmp -s "$work/bindings.go" bindings.go; then
	echo "contracts/bindings.go does not match the Solidity source: run contracts/build.sh generate" >&2
	exit 1
fi
