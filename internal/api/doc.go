// Package api defines the JSON messages of the commands, the HTTP API and the WebSockets.
// The client's types in web/src/api-types.ts are generated from it.
package api

//go:generate go run ./tsgen ../../web/src/api-types.ts
