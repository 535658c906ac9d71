package rules

// applyChoice applies choice, which must be in rc.Choices.
func (rc *rulingContext) applyChoice(choice Choice) {
	snapshot := rc.MissSnapshot
	rc.Choices, rc.MissSnapshot = 0, MissSnapshot{}
	if choice != ReplaceBalls {
		rc.MissCount = 0
	}
	switch choice {
	case ChoosePlay:
		rc.CanPushOut = false
		rc.addSentence("ruling.chose_play")
	case ChoosePass:
		rc.HasFreeBall = false
		rc.passTurn()
		rc.addSentence("ruling.chose_pass")
	case SpotEight:
		if rc.WasFoul {
			rc.giveBallInHand(Kitchen)
		}
		rc.spotOnLongString(eight.ToSet())
		rc.addSentence("ruling.chose_spot_eight")
	case Rebreak:
		rc.rerackBalls(rc.shooter)
		rc.addSentence("ruling.chose_rebreak")
	case OpponentRebreak:
		rc.rerackBalls(rc.shooter.GetOpponent())
		rc.addSentence("ruling.chose_opponent_rebreak")
	case TakeInHand:
		rc.giveBallInHand(Kitchen)
		rc.addSentence("ruling.chose_in_hand")
	case ReplaceBalls:
		rc.Balls, rc.InHand, rc.IsOnColour, rc.HasFreeBall = snapshot.Balls, snapshot.InHand, snapshot.IsOnColour, snapshot.HasFreeBall
		rc.passTurn()
		rc.addCitedSentence(missRule, "ruling.chose_replace")
	case NoChoice:
	}
}
