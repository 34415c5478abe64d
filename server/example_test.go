package server_test

import (
	"context"
	"fmt"
	"strings"

	"dxil-lsp/server"
)

// A real session reads os.Stdin and writes os.Stdout.
func Example() {
	var in, out strings.Builder
	for _, message := range []string{
		`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}`,
		`{"jsonrpc": "2.0", "id": 2, "method": "shutdown"}`,
		`{"jsonrpc": "2.0", "method": "exit"}`,
	} {
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	err := server.Run(context.Background(), strings.NewReader(in.String()), &out, server.Options{Version: "1.0"})
	fmt.Println(err, strings.Contains(out.String(), `"serverInfo":{"name":"dxil-lsp","version":"1.0"}`))
	// Output: <nil> true
}
