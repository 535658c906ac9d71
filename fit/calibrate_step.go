package fit

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/baize-billiards/baize/physics"
)

// lineariseLoss returns the normal equations of the total loss with respect to the table's parameters.
func (c *calibrator) lineariseLoss() (*normalEquations, error) {
	n := len(c.parameters)
	perturbedTables := make([]*physics.Table, n)
	for i := range perturbedTables {
		offsets := slices.Clone(c.offsets)
		offsets[i] += finiteDifferenceStep
		var err error
		if perturbedTables[i], err = buildOffsetTable(c.initialTable.Spec, c.parameters, offsets); err != nil {
			return nil, err
		}
	}
	c.forEachShot(c.table, func(solver *lmSolver, f *shotFit) { f.computeSchurComplement(solver, perturbedTables) })

	hessian, negativeGradient := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for i, parameter := range c.parameters {
		sum := -priorWeight * c.offsets[i]
		for _, f := range c.shots {
			sum += f.negativeGradient.AtVec(i)
			for j := i; j < n; j++ {
				hessian.SetSym(i, j, hessian.At(i, j)+f.hessian.At(i, j))
			}
		}
		diagonalTerm := priorWeight
		steppedOffset := c.offsets[i] + sum*finiteDifferenceStep
		if sum != 0 && parameter.clampOffset(&c.initialTable.Spec, steppedOffset) == c.offsets[i] {
			diagonalTerm = 1e12 // the bound is active, so hold this parameter fixed while solving for the others
		}
		negativeGradient.SetVec(i, sum)
		hessian.SetSym(i, i, hessian.At(i, i)+diagonalTerm)
	}
	return &normalEquations{hessian, negativeGradient}, nil
}

// computeSchurComplement eliminates the stroke's block from this shot's normal equations.
func (f *shotFit) computeSchurComplement(solver *lmSolver, perturbedTables []*physics.Table) {
	n := len(perturbedTables)
	solver.evaluateStroke(f.best.stroke)
	solver.acceptTrial()
	solver.computeStrokeJacobian(f.best.stroke)
	for i, table := range perturbedTables {
		solver.computeJacobianColumn(unknownCount+i, table, f.best.stroke)
	}
	joint := buildNormalEquations(solver.jacobian[:unknownCount+n], solver.residuals)
	blocks := mat.DenseCopyOf(joint.hessian)
	coupling := blocks.Slice(0, unknownCount, unknownCount, unknownCount+n)

	f.sensitivity = *mat.NewDense(unknownCount, n, nil)
	if factors, ok := factoriseDamped(joint.hessian.SliceSym(0, unknownCount), 1e-6); ok {
		_ = factors.SolveTo(&f.sensitivity, coupling) // ill-conditioning is ignored, because tryStep evaluates the step
		f.sensitivity.Scale(-1, &f.sensitivity)
	}
	f.hessian.Mul(coupling.T(), &f.sensitivity)
	f.hessian.Add(&f.hessian, blocks.Slice(unknownCount, unknownCount+n, unknownCount, unknownCount+n))
	f.negativeGradient.MulVec(f.sensitivity.T(), joint.negativeGradient.SliceVec(0, unknownCount))
	f.negativeGradient.AddVec(&f.negativeGradient, joint.negativeGradient.SliceVec(unknownCount, unknownCount+n))

	weight := 2 / float64(len(solver.residuals)) / (f.best.cost + errorScale*errorScale)
	f.hessian.Scale(weight, &f.hessian)
	f.negativeGradient.ScaleVec(weight, &f.negativeGradient)
}
