# Extra flags for go test, as in: make test TESTFLAGS=-race
TESTFLAGS ?=
PACKAGES ?= ./...

.PHONY: build test test-docker

build:
	go build -o bin/arcade ./cmd/arcade

# Each package starts its own PostgreSQL, unless TEST_DATABASE_URL names one.
test:
	go test $(TESTFLAGS) $(PACKAGES)

test-docker:
	go run ./internal/testdb/withdocker go test $(TESTFLAGS) $(PACKAGES)
