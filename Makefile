# The vector kernels need Go 1.27, which the go command fetches. Where it cannot, as offline, or with
# GOTOOLCHAIN=local, the Go that is installed builds the plain loops. GOEXPERIMENT= asks for those anyway.
PINNED = go1.27.3
ifeq ($(filter-out auto,$(GOTOOLCHAIN)),)
override GOTOOLCHAIN := $(shell GOTOOLCHAIN=$(PINNED) go version >/dev/null 2>&1 && echo $(PINNED) || echo local)
ifeq ($(GOTOOLCHAIN),local)
$(warning $(PINNED) cannot be fetched, so the Go that is installed is used)
endif
endif
GO_VERSION := $(shell GOTOOLCHAIN=$(GOTOOLCHAIN) GOEXPERIMENT= go env GOVERSION)
GOEXPERIMENT = $(if $(filter go1.27%,$(GO_VERSION)),simd)
export GOTOOLCHAIN GOEXPERIMENT
export CGO_ENABLED = 0

VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
# Go keeps to 128-bit vectors on a CPU without VPCLMULQDQ, which no kernel here uses, and simd=+ lifts that.
# Neither go.mod nor //go:debug accepts the setting, so the linker adds it to the default GODEBUG.
DEFAULT_GODEBUG = $$(go list -f '{{.DefaultGODEBUG}}' .),simd=+
BUILD = -trimpath -ldflags "-X esrepro/pipeline/cli.Version=$(VERSION) -X runtime.godebugDefault=$(DEFAULT_GODEBUG)"
BIN = bin
LINT = bin/golangci-lint
LICENSES = bin/go-licenses
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

# make report EXECUTOR=slurm ARGS='--effort 10'
EXECUTOR = local
ARGS =

.PHONY: report verify build test test-tools test-race test-example audit lint bench install dist $(PLATFORMS)

report: build
	bin/esrepro report --executor $(EXECUTOR) $(ARGS)

verify: build
	bin/esrepro verify $(ARGS)

build:
	go build $(BUILD) -o $(BIN)/ .

test:
	go test -trimpath ./...

# These need Slurm, Chromium and pdflatex; .ci/run lists the packages.
test-tools:
	go test -trimpath -tags slurm,tools ./pipeline/internal/slurm/... ./report/...

test-race:
	GOEXPERIMENT= CGO_ENABLED=1 go test -trimpath -race -short ./pipeline/...

test-example:
	.ci/example

# Sets the error bars of random cells against their exact values.
audit:
	go run -trimpath ./audit $(ARGS)

lint: $(LINT)
	go vet -trimpath -tags slurm,tools ./...
	GOEXPERIMENT= go vet -trimpath ./...
	GOFLAGS=-trimpath $(LINT) run --build-tags slurm,tools
	GOFLAGS=-trimpath GOEXPERIMENT= $(LINT) run
	cd examples/ownstudy && go mod tidy -diff && go vet -trimpath . && GOFLAGS=-trimpath ../../$(LINT) run

$(LINT):
	GOEXPERIMENT= GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(LICENSES):
	GOEXPERIMENT= GOBIN="$(CURDIR)/bin" go install github.com/google/go-licenses/v2@v2.0.1

bench: build bin/peer
	go run -trimpath ./bench $(ARGS)

bin/peer: bench/peer/peer.c
	mkdir -p bin
	gcc -O3 -march=native -ffast-math $< -o $@ -lm

install:
	go install $(BUILD) .

dist: $(PLATFORMS)

# An archive holds the binary, the tracked files, into which the manual links, and the licences.
$(PLATFORMS): NAME = esrepro-$(VERSION)-$@
$(PLATFORMS): TARGET = GOOS=$(word 1,$(subst -, ,$@)) GOARCH=$(word 2,$(subst -, ,$@))
$(PLATFORMS): $(LICENSES)
	rm -rf dist/$(NAME) && mkdir -p dist/$(NAME)
	git archive -o dist/$(NAME).tar HEAD && tar -C dist/$(NAME) -xf dist/$(NAME).tar && rm dist/$(NAME).tar
	$(TARGET) go build $(BUILD) -o dist/$(NAME)/ .
	$(TARGET) .ci/notices $(LICENSES) dist/$(NAME)/licenses
	tar -C dist -czf dist/$(NAME).tar.gz $(NAME)
	rm -r dist/$(NAME)
