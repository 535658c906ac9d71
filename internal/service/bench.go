package service

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

// Benchmark times the engine on a set of shots. Parsing and validation are excluded from the timing.
type Benchmark struct {
	runner     *SimulationRunner
	inputs     []simulationInput
	eventCount int
	hash       hash.Hash64 // of the balls' final positions and states
}

// NewBenchmark returns an empty benchmark whose shots runner loads.
func NewBenchmark(runner *SimulationRunner) *Benchmark {
	return &Benchmark{runner: runner, hash: fnv.New64a()}
}

// AddShot simulates request once, and adds it to the benchmark.
func (b *Benchmark) AddShot(request *api.SimulateRequest) error {
	result, err := b.runner.runSimulation(request, physics.Events)
	if err != nil {
		return err
	}
	b.eventCount += result.EventCount
	for _, ball := range result.Balls {
		_ = binary.Write(b.hash, binary.LittleEndian, []float64{ball.Pos.X, ball.Pos.Y, float64(ball.State)}) // hash.Hash.Write never fails
	}
	input := b.runner.input
	input.balls = slices.Clone(input.balls)
	b.inputs = append(b.inputs, input)
	return nil
}

// MeasureShots simulates all the shots repeatedly for at least minDuration, and reports the mean time per shot under the name file.
func (b *Benchmark) MeasureShots(file string, minDuration time.Duration) (api.BenchReport, error) {
	if len(b.inputs) == 0 {
		return api.BenchReport{}, errors.New("the input contains no shots")
	}
	var sim physics.Simulator
	start := time.Now()
	for shotCount := len(b.inputs); ; shotCount += len(b.inputs) {
		for i := range b.inputs {
			if _, err := b.inputs[i].simulateShot(&sim, physics.Events); err != nil {
				return api.BenchReport{}, err
			}
		}
		if elapsed := time.Since(start); elapsed >= minDuration {
			return api.BenchReport{
				File: file, ShotCount: len(b.inputs), Hash: fmt.Sprintf("%016x", b.hash.Sum64()),
				EventsPerShot:       roundToHundredths(float64(b.eventCount) / float64(len(b.inputs))),
				MicrosecondsPerShot: math.Round(float64(elapsed.Nanoseconds())/float64(shotCount)) / 1e3,
			}, nil
		}
	}
}
