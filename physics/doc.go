// Package physics simulates billiard balls in three dimensions: sliding, rolling, spin and flight,
// cushions, pockets with jaws, and clusters of touching balls.
//
// Choose a [Table], create [Ball] values with [Table.Rest], and pass them and a [Shot] to
// [Simulator.Strike]. Balls are identified by their index in the slice.
//
// Units are metres, seconds and kilograms. Spin is in rad/s, and a Shot's angles are in degrees.
// The origin is a corner of the rectangle of cushion noses. x runs along the long side from head to
// foot, y along the short side, and z up from the cloth. Seen from the head, left is +y.
//
// Between events every ball has constant acceleration, so the simulator is event-driven and
// has no fixed time step. Results are bit-identical on every processor.
package physics
