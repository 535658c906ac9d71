package rules

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

// registerForTest is RegisterVariant, undone when the test ends.
func registerForTest(t *testing.T, variant Variant) (Game, error) {
	t.Helper()
	original := variants
	t.Cleanup(func() { variants = original })
	return RegisterVariant(variant)
}

func TestRegisteredCopyPlaysAndReadsAsItsOriginal(t *testing.T) {
	for _, original := range ListGames() {
		variant := original.Variant()
		variant.ID += "-copy"
		copied, err := registerForTest(t, variant)
		if parsed, _ := ParseGame(variant.ID); err != nil || parsed != copied || !slices.Contains(ListGamesForTable(variant.Traits.TableKinds[0]), copied) {
			t.Fatalf("%s: got game %d and error %v, expected a listed game %d", variant.ID, parsed, err, copied)
		}
		referee, copiedReferee := newTestReferee(t, original, original.Table(), Options{}), newTestReferee(t, copied, copied.Table(), Options{})
		sim := physics.NewSimulator(referee.table)
		playRandomMoves(t, referee, 100, func(before State, move Move, expected MoveResult) {
			before.Game = copied
			actual, err := copiedReferee.Play(sim, before, before.Turn, move)
			actualPrompt := copiedReferee.Prompt(actual.State)
			if actual.State.Game = original; err != nil || actual.State != expected.State || actual.Ruling != expected.Ruling || !reflect.DeepEqual(actualPrompt, referee.Prompt(expected.State)) {
				t.Fatalf("%s: got %q and error %v, expected the state and prompt of %q", copied, actual.Ruling.Reason(), err, expected.Ruling.Reason())
			}
		})
	}
}

func TestRegisterRejectsInvalidVariants(t *testing.T) {
	for expected, modifications := range map[string][]func(*Variant){
		"already registered": {func(v *Variant) { v.ID = "snooker" }},
		"does not match":     {func(v *Variant) { v.ID = "" }, func(v *Variant) { v.ID = "Nine" }, func(v *Variant) { v.ID = "a b" }},
		"has no rules":       {func(v *Variant) { *v = Variant{ID: "empty"} }},
		"DefaultTable":       {func(v *Variant) { v.Traits.DefaultTable = "pool-1ft" }},
		"balls of the rack":  {func(v *Variant) { v.Traits.Balls |= 1 << 10 }, func(v *Variant) { v.Traits.StrikerBalls[1] = White }},
	} {
		for _, modify := range modifications {
			variant := NineBall.Variant()
			variant.ID = "copy"
			modify(&variant)
			if _, err := registerForTest(t, variant); err == nil || !strings.Contains(err.Error(), expected) {
				t.Errorf("got error %v, expected %q", err, expected)
			}
		}
	}
}

func TestVariantSharesNoSliceWithItsGame(t *testing.T) {
	variant := NineBall.Variant()
	variant.Traits.TableKinds[0], variant.Traits.PracticeBalls[0], variant.HowToPlay[0].Code = "", NoBall, ""
	if actual := NineBall.Variant(); actual.Traits.TableKinds[0] == "" || actual.Traits.PracticeBalls[0] == NoBall || actual.HowToPlay[0].Code == "" {
		t.Errorf("got %+v, expected the unmodified variant", actual)
	}
}
