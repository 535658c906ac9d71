package api

import "fmt"

// Seat is a player's index in a game: 0, 1 or NoSeat, which is null in JSON.
//
//ts:type rules.Player
type Seat int8

// NoSeat stands for nobody, such as the winner of an unfinished game.
const NoSeat Seat = -1

// MarshalJSON encodes NoSeat as null.
func (s Seat) MarshalJSON() ([]byte, error) {
	if s == NoSeat {
		return []byte("null"), nil
	}
	return []byte{'0' + byte(s)}, nil
}

// UnmarshalJSON accepts 0, 1 and null.
func (s *Seat) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "null":
		*s = NoSeat
	case "0", "1":
		*s = Seat(data[0] - '0')
	default:
		return fmt.Errorf("player must be 0, 1 or null, got %.40s", data)
	}
	return nil
}
