// Package architecture holds the tests that enforce the rules of docs/maintainers/architecture.md.
package architecture
