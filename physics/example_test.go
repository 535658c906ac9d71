package physics_test

import (
	"fmt"
	"log"

	"github.com/baize-billiards/baize/physics"
)

// Pot a ball in the side pocket, and draw the cue ball back.
func Example() {
	table, err := physics.StandardTable("pool-9ft")
	if err != nil {
		log.Fatal(err)
	}
	balls := []physics.Ball{table.Rest(1.27, 0.7), table.Rest(1.27, 1)}

	sim := physics.NewSimulator(table)
	result, err := sim.Strike(balls, 0, physics.Shot{Speed: 2.5, Aim: 90, Top: -0.4}, physics.Positions)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("potted:", result.Balls[1].State == physics.Pocketed, result.Balls[1].Pocket)
	fmt.Println("drew back:", result.Balls[0].Pos.Y < 0.7)
	// Output:
	// potted: true side-left
	// drew back: true
}

// The Events level records each collision and change of motion.
func ExampleSimulator_Strike() {
	table, _ := physics.StandardTable("pool-9ft")
	balls := []physics.Ball{table.Rest(1.27, 0.7), table.Rest(1.27, 1)}

	result, _ := physics.NewSimulator(table).Strike(balls, 0, physics.Shot{Speed: 2.5, Aim: 90, Top: -0.4}, physics.Events)
	for _, e := range result.Events[:3] {
		fmt.Printf("%.1f s: %v (ball %d)\n", e.T, e.Kind, e.Ball)
	}
	// Output:
	// 0.0 s: strike (ball 0)
	// 0.1 s: ball (ball 0)
	// 0.2 s: pocket (ball 1)
}

// A Track gives a ball's state at any time.
func ExampleResult_Track() {
	table, _ := physics.StandardTable("pool-9ft")
	ball := table.Rest(0.3, 0.6)
	ball.Vel.X = 1

	result, _ := physics.NewSimulator(table).Run([]physics.Ball{ball}, physics.Paths)
	track := result.Track(nil, 0)
	for _, t := range []float64{0, 0.1} {
		b, _ := track.At(t)
		fmt.Printf("%.1f s: x = %.3f m, spin = %.0f rad/s\n", t, b.Pos.X, b.Spin.Y)
	}
	// Output:
	// 0.0 s: x = 0.300 m, spin = 0 rad/s
	// 0.1 s: x = 0.390 m, spin = 17 rad/s
}

// Start from a standard table to make your own.
func ExampleNewTable() {
	spec, _ := physics.Standard("pool-9ft")
	spec.Params.RollFriction = physics.Constant(0)
	_, err := physics.NewTable(spec)
	fmt.Println(err)
	// Output: roll_friction is 0; it must be above zero (from 1e-09 to 10)
}

// Lift raises the cue to clear the rail behind the ball.
func ExampleTable_Lift() {
	table, _ := physics.StandardTable("pool-9ft")
	shot, _ := table.Lift([]physics.Ball{table.Rest(0.15, 0.6)}, 0, physics.Shot{Speed: 2})
	fmt.Printf("%.0f°\n", shot.Elevation)
	// Output: 6°
}
