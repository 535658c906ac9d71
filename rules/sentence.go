package rules

import "github.com/baize-billiards/baize/locale"

// sentence is a message of a ruling before its parameters are read from the Ruling. Recording one does not allocate.
type sentence struct {
	code   string
	params paramSet
}

// paramSet is a bit set of the values of a Ruling that a message takes as parameters.
type paramSet uint16

// Each comment gives the parameter's name and its value.
const (
	hitBallParam  paramSet = 1 << iota // ball: Contact.Other
	ownBallParam                       // ball: Contact.Ball
	strikerParam                       // striker: Contact.Ball
	targetsParam                       // targets: what the shooter was on
	pottedParam                        // balls: Potted
	spottedParam                       // balls: Spotted
	callParams                         // ball, pocket: the call
	pointsParam                        // count: Points
	cushionsParam                      // count: CushionCount
)

// sentenceList is a list of any length. Its inline array exceeds the longest ruling of every built-in game, so those never allocate.
type sentenceList struct {
	overflow *sentenceList // the earlier sentences, if inline was full
	inline   [6]sentence
	count    int // of inline
}

func (l *sentenceList) appendSentence(s sentence) {
	if l.count == len(l.inline) {
		*l = sentenceList{overflow: new(*l)}
	}
	l.inline[l.count] = s
	l.count++
}

func (r *Ruling) appendSentences(messages []locale.Message, list *sentenceList) []locale.Message {
	if list.overflow != nil {
		messages = r.appendSentences(messages, list.overflow)
	}
	for _, s := range list.inline[:list.count] {
		messages = append(messages, r.buildMessage(s))
	}
	return messages
}

func (r *Ruling) buildFoulMessage(codePrefix string) locale.Message {
	definition := &foulDefinitions[r.Foul]
	return r.buildMessage(sentence{codePrefix + definition.id, definition.params})
}

func (r *Ruling) buildMessage(s sentence) locale.Message {
	if s.params == 0 {
		return locale.Message{Code: s.code}
	}
	params := locale.Params{}
	for remaining := s.params; remaining != 0; remaining &= remaining - 1 {
		switch remaining & -remaining {
		case hitBallParam:
			params["ball"] = r.Contact.Other.String()
		case ownBallParam:
			params["ball"] = r.Contact.Ball.String()
		case strikerParam:
			params["striker"] = r.Contact.Ball.String()
		case targetsParam:
			params["targets"] = describeTargetSet(r.targets, r.group)
		case pottedParam:
			params["balls"] = r.Potted.ListTerms()
		case spottedParam:
			params["balls"] = r.Spotted.ListTerms()
		case callParams:
			params["ball"], params["pocket"] = r.call.Ball.String(), r.call.Pocket.String()
		case pointsParam:
			params["count"] = r.Points
		case cushionsParam:
			params["count"] = r.CushionCount
		}
	}
	return locale.Message{Code: s.code, Params: params}
}
