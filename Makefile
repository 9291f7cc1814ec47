# The vector kernels need Go 1.27, which the go command fetches. To build with the Go that is
# installed, and plain loops: make GOTOOLCHAIN=local GOEXPERIMENT=
export GOTOOLCHAIN = go1.27.3
export GOEXPERIMENT = simd
export CGO_ENABLED = 0

VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BUILD = -trimpath -ldflags '-X esrepro/pipeline/cli.Version=$(VERSION)'
BIN = bin
LINT = bin/golangci-lint
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

# make report EXECUTOR=slurm ARGS='--effort 10'
EXECUTOR = local
ARGS =

.PHONY: report verify build test test-tools test-race lint bench install dist $(PLATFORMS)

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

lint: $(LINT)
	go vet -trimpath -tags slurm,tools ./...
	GOEXPERIMENT= go vet -trimpath ./...
	GOFLAGS=-trimpath $(LINT) run --build-tags slurm,tools
	GOFLAGS=-trimpath GOEXPERIMENT= $(LINT) run

$(LINT):
	GOEXPERIMENT= GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

bench: build bin/peer
	go run -trimpath ./bench $(ARGS)

bin/peer: bench/peer/peer.c
	mkdir -p bin
	gcc -O3 -march=native -ffast-math $< -o $@ -lm

install:
	go install $(BUILD) .

dist: $(PLATFORMS)

$(PLATFORMS): NAME = esrepro-$(VERSION)-$@
$(PLATFORMS):
	rm -rf dist/$(NAME) && mkdir -p dist/$(NAME)
	GOOS=$(word 1,$(subst -, ,$@)) GOARCH=$(word 2,$(subst -, ,$@)) go build $(BUILD) -o dist/$(NAME)/ .
	cp -R README.md CHANGELOG.md LICENSE docs dist/$(NAME)/
	tar -C dist -czf dist/$(NAME).tar.gz $(NAME)
	rm -r dist/$(NAME)
