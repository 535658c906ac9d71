package rules

import (
	"encoding/json/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/locale"
)

func TestWrongBallMessageNamesBallThatWasHit(t *testing.T) {
	report := newRackedFixture(t, Casual, Options{}).describeTurn("hit 1", "pot 3").describeTurn("hit 11", "rail 11").lastRuling.BuildReport()
	encoded, _ := json.Marshal(report.Messages[0])
	expectEqual(t, "the message", string(encoded), `{"code":"foul.wrong_ball_first","params":{"ball":"11","targets":{"code":"targets.group.solids","params":{}}}}`)
	expectEqual(t, "the cause", report.Cause.String(), "the cue ball hit the 11 first, and you are on solids.")
}

func TestRulingHoldsAnyNumberOfSentencesInOrder(t *testing.T) {
	const sentenceCount = 40
	var rc rulingContext
	for i := range sentenceCount {
		rc.addSentence(strconv.Itoa(i))
	}
	messages := rc.ruling.ListMessages()
	expectEqual(t, "the number of messages", len(messages), sentenceCount)
	for i, message := range messages {
		expectEqual(t, "the code", message.Code, strconv.Itoa(i))
	}
}

// The architecture test checks only literal codes in calls of package locale.
func TestCatalogHasEachComputedCode(t *testing.T) {
	ruling := Ruling{Contact: Contact{Ball: Cue, Other: 1}, Potted: Reds, Spotted: Colours, call: Call{Ball: 1}}
	var messages []locale.Message
	for ruling.Foul = NoFoul + 1; ruling.Foul < foulKindCount; ruling.Foul++ {
		report := ruling.BuildReport()
		messages = append(messages, report.Messages[0], report.Cause[0], ruling.SummarizeFoul())
		if foulDefinitions[ruling.Foul].isPredictable {
			messages = append(messages, ruling.buildFoulMessage("foul_warning."))
		}
	}
	paramsByName := map[string]paramSet{
		"pottedParam": pottedParam, "spottedParam": spottedParam, "callParams": callParams, "pointsParam": pointsParam, "cushionsParam": cushionsParam,
	}
	sentenceArguments := regexp.MustCompile(`"(ruling\.\w+)"((?:, \w+)*)`)
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		source, _ := os.ReadFile(path)
		for _, match := range sentenceArguments.FindAllStringSubmatch(string(source), -1) {
			found := sentence{code: match[1]}
			for name := range strings.SplitSeq(match[2], ", ") {
				found.params |= paramsByName[name]
			}
			messages = append(messages, ruling.buildMessage(found))
		}
	}
	for _, game := range ListGames() {
		messages = append(messages, game.Variant().HowToPlay...)
	}
	for _, name := range choiceNames.names[1:] {
		messages = append(messages, locale.NewMessage("choice."+strings.ReplaceAll(name, "-", "_")))
	}
	for _, name := range placementZoneNames.names[1:] {
		messages = append(messages, locale.NewMessage("prompt.in_hand."+name))
	}
	for _, side := range []string{"left", "right"} {
		messages = append(messages, locale.NewMessage("prompt.opening_side."+side), locale.NewMessage("ruling.opening_side."+side))
	}
	for _, message := range append(messages, describeTargetSet(SolidBalls, Solids), describeTargetSet(StripeBalls, Stripes)) {
		if err := message.CheckCodes(); err != nil {
			t.Error(err)
		}
	}
}
