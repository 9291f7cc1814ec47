// Package collocation computes the stationary law π of the distance δ to the constraint, and the averages
// under it, by collocation of the transition kernel. It draws no random number.
//
// Package transition gives the move from any state. A mesh holds the states: the Lobatto nodes of continuous
// piecewise polynomials ℓ_j. The kernel is the matrix P_ij = E ℓ_j(δ_i − g(move)), and its equilibrium solves
// πP = π by LU. So π is a quadrature rule, exact to the accuracy with which the mesh interpolates the solution
// φ of Poisson's equation (P − I)φ = r − E_π r for the average r in question. Panels are split where φ or the
// density is rough. An atom of the kernel at δ′ = 0 or δ′ = δ falls on a state, and needs nothing special.
//
// The mean of μ parents lands at the mean of their distances. Given the threshold, these are independent, so
// the rule for one parent is convolved with itself on the mesh, by repeated doubling.
//
// An exponential tail of π falls as exp(−κδ), where E exp(−κg) = 1 without the constraint, and the mesh ends
// where that is negligible. A polynomial tail is cut off at two to four distances L, and each average is
// extrapolated in the power of L that its tail index gives.
//
// Table, mesh and degree are refined together, level by level, and no two levels share their nodes. The
// changes between levels give the errors.
package collocation
