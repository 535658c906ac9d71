// Package analysis answers questions about simulated shots, independently of any game's rules.
//
// [SummarizeShot] reduces a shot's events to a [Summary], which finds the first hit, counts cushions and traces each [Pot]. A [LayoutSimulator]
// plays many shots on one layout. [SolveAim] corrects an aim, [FindAimInterval] and [ScanAimIntervals] measure its margin for error, and
// [Noise] models a player's execution error.
//
// Every result is bit-identical on every processor. A Summary has a fixed size, and neither it nor its queries allocate.
package analysis
