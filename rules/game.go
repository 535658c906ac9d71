package rules

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// Game identifies a registered [Variant]. The zero value is the default game.
type Game uint8

// Variant defines one game. Outside this package, a variant is made by modifying the copy that [Game.Variant] returns.
type Variant struct {
	ID        string // the game's name in commands and JSON
	Title     locale.Message
	HowToPlay []locale.Message // a summary of the rules for players, one message for each paragraph
	Traits    Traits

	citations     *citationTable
	requiredBalls BallSet   // must be on the table until the game ends
	choices       ChoiceSet // every choice that the game can offer

	rackBalls           func(*rackBuilder)
	getMarkings         func(*tableLandmarks) Markings
	getTargets          func(objects BallSet, status GameStatus) BallSet
	getDeclarationRules func(objects BallSet, status GameStatus) DeclarationRules // nil if the game has no declarations
	judgeShot           func(*rulingContext)
	spotting            spottingRule
}

// variants is indexed by Game. It is read-only after initialization.
var variants []*Variant

// RegisterVariant adds a game. Call it from an init function: it is not safe for concurrent use with the rest of the package. It returns an
// error if variant.ID is taken or malformed, or if the traits contradict the rules that variant was copied from.
func RegisterVariant(variant Variant) (Game, error) {
	if err := checkVariant(&variant); err != nil {
		return 0, fmt.Errorf("register game %.40q: %w", variant.ID, err)
	}
	variants = append(variants, new(variant.cloneSlices()))
	return Game(len(variants) - 1), nil
}

func checkVariant(variant *Variant) error {
	const idPattern = `^[a-z0-9][a-z0-9_-]{0,39}$`
	if !regexp.MustCompile(idPattern).MatchString(variant.ID) {
		return fmt.Errorf("ID does not match %s", idPattern)
	} else if _, err := ParseGame(variant.ID); err == nil {
		return errors.New("ID is already registered")
	} else if len(variants) > math.MaxUint8 {
		return fmt.Errorf("%d games are registered, which is the maximum", len(variants))
	} else if variant.judgeShot == nil {
		return errors.New("the variant has no rules: start from Game.Variant")
	}
	table, err := physics.StandardTable(variant.Traits.DefaultTable)
	if err != nil {
		return fmt.Errorf("Traits.DefaultTable: %w", err)
	}
	rack := newRackBuilder(&Referee{tableLandmarks: computeLandmarks(table), variant: variant}).buildRack(0, 0)
	if racked := rack.Balls.getListedBalls(); racked != variant.Traits.Balls || !racked.HasBall(variant.Traits.StrikerBalls[0]) || !racked.HasBall(variant.Traits.StrikerBalls[1]) {
		return errors.New("Traits.Balls or Traits.StrikerBalls differ from the balls of the rack")
	}
	return nil
}

func (v Variant) cloneSlices() Variant {
	v.HowToPlay, v.Traits.TableKinds, v.Traits.PracticeBalls = slices.Clone(v.HowToPlay), slices.Clone(v.Traits.TableKinds), slices.Clone(v.Traits.PracticeBalls)
	return v
}

// Variant returns a copy of the game's definition, to be modified and passed to [RegisterVariant].
func (g Game) Variant() Variant { return variants[g].cloneSlices() }

// Traits returns the game's traits, which the caller must not modify. It is cheap enough for an inner loop.
func (g Game) Traits() *Traits { return &variants[g].Traits }

// ListGames returns every game in the order of registration, the default first.
func ListGames() []Game {
	games := make([]Game, len(variants))
	for i := range games {
		games[i] = Game(i)
	}
	return games
}

// ListGamesForTable returns the games that are offered on a kind of table, in the order of [ListGames].
func ListGamesForTable(kind physics.TableKind) []Game {
	return slices.DeleteFunc(ListGames(), func(g Game) bool { return !slices.Contains(g.Traits().TableKinds, kind) })
}

// ListPracticeGames returns the games that the practice table offers on a kind of table. There is at least one; the first is the default.
func ListPracticeGames(kind physics.TableKind) []Game {
	return slices.DeleteFunc(ListGamesForTable(kind), func(g Game) bool { return len(g.Traits().PracticeBalls) == 0 })
}

// ListTables returns the names of the standard tables on which the game is offered.
func (g Game) ListTables() []string {
	return slices.DeleteFunc(physics.TableNames(), func(name string) bool {
		return !slices.Contains(g.Traits().TableKinds, physics.GetTableKind(name))
	})
}

// ParseGame returns the game whose ID is name, ignoring case.
func ParseGame(name string) (Game, error) {
	if i := slices.IndexFunc(variants, func(v *Variant) bool { return strings.EqualFold(v.ID, name) }); i >= 0 {
		return Game(i), nil
	}
	return 0, UnknownGameError{newUnknownNameError("game", name, joinNames(slices.Values(ListGames())))}
}

// UnknownGameError is the error for a name that no game has.
type UnknownGameError struct{ error }

func (e UnknownGameError) Unwrap() error { return e.error }

func (g Game) String() string {
	if int(g) >= len(variants) {
		return fmt.Sprintf("game(%d)", uint8(g))
	}
	return variants[g].ID
}

// MarshalText writes the game's ID.
func (g Game) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads the game's ID.
func (g *Game) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGame(string(text))
	return err
}

// DescribeTitle returns the game's display name.
func (g Game) DescribeTitle() locale.Text { return locale.Text{variants[g].Title} }

// DescribeRules returns a summary of the rules for players, one text for each paragraph.
func (g Game) DescribeRules() (paragraphs []locale.Text) {
	for _, message := range variants[g].HowToPlay {
		paragraphs = append(paragraphs, locale.Text{message})
	}
	return paragraphs
}

// Table returns the name of the game's default standard table.
func (g Game) Table() string { return g.Traits().DefaultTable }

// ListBalls returns the game's balls, indexed by [Ball.GetIndex].
func (g Game) ListBalls() []Ball {
	balls := make([]Ball, g.Traits().Balls.Len())
	for ball := range g.Traits().Balls.All() {
		balls[ball.GetIndex()] = ball
	}
	return balls
}

// listMessages returns a message without parameters for each of the codes prefix+name.
func listMessages(prefix string, names ...string) (messages []locale.Message) {
	for _, name := range names {
		messages = append(messages, locale.NewMessage(prefix+name))
	}
	return messages
}
