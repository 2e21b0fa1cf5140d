# Extra flags for go test, as in: make test TESTFLAGS=-race
TESTFLAGS ?=
PACKAGES ?= ./...

.PHONY: build run test test-docker interop interop-tools lint bench chaos dist

build:
	go build -o bin/arcade ./cmd/arcade

run: build
	bin/arcade dev --demo

# Each package starts its own PostgreSQL, unless TEST_DATABASE_URL names one.
test:
	go test $(TESTFLAGS) $(PACKAGES)

test-docker:
	go run ./internal/testdb/withdocker go test $(TESTFLAGS) $(PACKAGES)

# What needs Node, Python or outside programs: the official clients, Anvil, forge and the games' oracles.
interop: interop-tools
	contracts/build.sh check
	contracts/build.sh test
	go test -tags interop $(TESTFLAGS) ./interop/...

interop-tools: interop/node_modules/.installed interop/.venv/.installed

# The cache holds absolute paths. One that is shared with another checkout, or was moved with this one, looks for
# nolint comments in files that may be gone.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/bin/.lint-cache$(CURDIR)
lint: interop-tools
	golangci-lint run
	interop/.venv/bin/ruff check .
	git ls-files '*.py' | xargs interop/.venv/bin/mypy --strict
	interop/node_modules/.bin/tsc -p interop
	git ls-files '*.js' '*.mjs' '*.cjs' | xargs interop/node_modules/.bin/eslint -c interop/eslint.config.mjs
	@# The benchmark's peer needs a newer Go than golangci-lint can read.
	GOTOOLCHAIN=go1.27.3 go vet -C bench/peer ./...

chaos: interop-tools
	go test -tags interop ./interop/chaos -v -timeout 1h -entries 10000

# Extra flags, as in: make bench BENCHFLAGS='-only moves'
bench: build interop/node_modules/.installed
	go run ./bench $(BENCHFLAGS)

dist:
	.ci/dist

interop/node_modules/.installed: interop/package-lock.json
	cd interop && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

interop/.venv/.installed: interop/requirements.txt
	python3 -m venv interop/.venv
	interop/.venv/bin/pip install --quiet --requirement $<
	touch $@
