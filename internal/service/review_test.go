package service

import (
	"testing"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

func TestParseIntentNeedsABallAndAPocketOnlyForAPot(t *testing.T) {
	for intent, expected := range map[api.ReviewIntent]*coach.Intent{
		{Purpose: "safety"}: {Purpose: coach.PurposeSafety},
		{Purpose: "safety", Ball: "3", Pocket: "foot-left"}: {Purpose: coach.PurposeSafety},
		{Purpose: "pot", Ball: "3", Pocket: "foot-left"}:    {Purpose: coach.PurposePot, Ball: 3, Pocket: physics.FootLeft},
		{Purpose: "pot", Ball: "3"}:                         nil,
		{Purpose: "pot", Pocket: "foot-left"}:               nil,
		{Purpose: "safety", Ball: "99"}:                     nil,
		{Purpose: "safety", Pocket: "middle"}:               nil,
	} {
		if actual, err := parseIntent(intent); (err != nil) != (expected == nil) || err == nil && *actual != *expected {
			t.Errorf("%+v: got %+v and error %v, expected %+v", intent, actual, err, expected)
		}
	}
}
