// Package rules referees six games: three kinds of eight-ball, nine-ball, snooker and three-cushion.
//
// A [Referee] applies one game's rules on one table. It creates the initial [State] ([Referee.Rack]), lists what the player may do
// ([Referee.Prompt]), and maps a state and a [Move] to the next state and a [Ruling] ([Referee.Play]). States are values and are never
// mutated, so a search may keep and copy them; [Referee.Judge] is the fast path for a search. [Referee.Describe] judges a shot that is
// given as text.
//
// Each game is a [Variant], in a file variant_*.go, that defines its rack, targets and judging function, and declares its [Traits] for
// other packages. All of them read the shotSummary that eventAnalyzer computes from the engine's events.
//
// Text for players is messages of package locale: [Ruling.Messages], the texts of a [Prompt], and the errors of a move.
package rules
