package match

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"github.com/baize-billiards/baize/rules"
)

// ComputeMoveSeed returns the random seed for the move with index seq. It is the same on every node.
func (s *MatchSetup) ComputeMoveSeed(seq int) uint64 {
	return rand.NewPCG(^s.Seed, uint64(seq)).Uint64()
}

// SetSalt makes every rack after the first depend on salt, a secret random number, instead of Seed. The gaps in a rack are PCG outputs
// and PCG is invertible, so a player can compute Seed from the first rack.
func (s *MatchSetup) SetSalt(salt uint64) {
	s.Salt = salt
	s.InitialState.State.Seed = s.hashSalt("state", s.InitialState.RackNumber)
}

func (s *MatchSetup) hashSalt(purpose string, rackNumber int) uint64 {
	digest := sha256.Sum256(fmt.Append(nil, s.Salt, purpose, rackNumber))
	return binary.LittleEndian.Uint64(digest[:])
}

// buildRack returns the opening state of the rack numbered rackNumber, counted from 1.
func (s *MatchSetup) buildRack(referee *rules.Referee, rackNumber int, breaker rules.Player) rules.State {
	if s.Salt == 0 {
		return referee.Rack(rand.NewPCG(s.Seed, uint64(rackNumber)).Uint64(), breaker)
	}
	state := referee.Rack(s.hashSalt("rack", rackNumber), breaker)
	state.Seed = s.hashSalt("state", rackNumber)
	return state
}

// ClearSeeds zeroes Seed, Salt and the seed of every state, since later racks can be computed from any of them.
func (r *GameRecord) ClearSeeds() {
	r.Seed, r.Salt = 0, 0
	for seq := range len(r.Moves) + 1 {
		r.GetStateBefore(seq).State.Seed = 0
	}
}

// SetSeeds gives two random numbers to a record that has no seeds, so that play can continue from its last state.
func (r *GameRecord) SetSeeds(seed, salt uint64) {
	r.Seed, r.Salt = seed, salt
	last := r.GetStateBefore(len(r.Moves))
	last.State.Seed = r.hashSalt("state", last.RackNumber)
}
