// Package validation compares the engine with published measurements.
// The measurements are third-party data and are not in this repository. BAIZE_MEASUREMENTS is the path of their directory, and
// docs/maintainers/physics.md lists them. If it is unset, the tests that need them are skipped.
package validation
