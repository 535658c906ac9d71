// Package golden pins the product's results with hashes: simulations, rulings, bot turns, reviews and command output.
// A refactoring must change none of them. After a deliberate change, compare the files that -dump writes before and
// after it, and then run with -update.
package golden
