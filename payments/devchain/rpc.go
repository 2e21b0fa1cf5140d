package devchain

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/rpc"
)

// rpcServer serves the eth, net and web3 namespaces over HTTP.
type rpcServer struct {
	listener net.Listener
	methods  *rpc.Server
	http     *http.Server
	calls    sync.RWMutex // read-locked by each request, so that close can wait for them
}

func listen(address string) (*rpcServer, error) {
	address = cmp.Or(address, "127.0.0.1:0")
	if host, _, err := net.SplitHostPort(address); err != nil || !isLoopback(host) {
		return nil, fmt.Errorf("cannot listen on %q: give a loopback address and a port, such as 127.0.0.1:8545", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	return &rpcServer{
		listener: listener,
		methods:  rpc.NewServer(),
		http:     &http.Server{ReadHeaderTimeout: 10 * time.Second},
	}, nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func (s *rpcServer) serve(backend *eth.Ethereum, publishing *sync.RWMutex) error {
	s.methods.SetBatchLimits(node.DefaultConfig.BatchRequestLimit, node.DefaultConfig.BatchResponseMaxSize)
	logs := filters.NewFilterAPI(filters.NewFilterSystem(backend.APIBackend, filters.Config{}))
	apis := append(backend.APIs(), rpc.API{Namespace: "eth", Service: logs}, rpc.API{Namespace: "web3", Service: web3{}})
	for _, api := range apis {
		if api.Namespace != "eth" && api.Namespace != "net" && api.Namespace != "web3" {
			continue
		}
		if err := s.methods.RegisterName(api.Namespace, api.Service); err != nil {
			return err
		}
	}
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.calls.RLock()
		defer s.calls.RUnlock()
		s.methods.ServeHTTP(gatedWriter{w, publishing}, r)
	})
	// Refusing other host names keeps web pages out (DNS rebinding).
	s.http.Handler = node.NewHTTPHandlerStack(handler, nil, []string{"localhost"}, nil, true)
	go s.http.Serve(s.listener) //nolint:errcheck // it ends only when closed
	return nil
}

func (s *rpcServer) close() {
	s.methods.Stop()
	_ = s.http.Close()
	_ = s.listener.Close() // in case it was never served
	s.calls.Lock()
	defer s.calls.Unlock()
}

// gatedWriter holds back an answer while a block is being published. The answer may reveal that
// block, and go-ethereum shows a head before it is on disk.
type gatedWriter struct {
	http.ResponseWriter
	publishing *sync.RWMutex
}

func (w gatedWriter) Write(p []byte) (int, error) {
	w.publishing.RLock()
	w.publishing.RUnlock() //nolint:staticcheck // a barrier: a slow reader must not hold up mining
	return w.ResponseWriter.Write(p)
}

type web3 struct{}

func (web3) ClientVersion() string { return "arcade-devchain" }

func (web3) Sha3(input hexutil.Bytes) hexutil.Bytes { return crypto.Keccak256(input) }
