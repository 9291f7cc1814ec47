package winners

import (
	"context"
	"math"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// direct draws the winners and no other candidate, for a parent at the optimum. It takes each ω
// from F, and then a normal point conditioned on J = ω, so its cost does not depend on λ.
type direct struct {
	*problem
	*inverse
	tilts  []float64 // for each piece
	stream *random.Stream

	tilt, length, value []float64 // for each winner: its tilt, ‖z‖² and J(x)
}

func prepareDirect(p *problem) func(*random.Stream) sampler {
	// No uniform draw is nearer than 2⁻⁵³ to 0 or 1, and a greater hazard is as unlikely as that.
	mu, rare := float64(p.mu), 53*math.Ln2
	greatest := min(rare*mu/(p.lambda-mu+1), rare+math.Log(mu))
	table, err := newInverse(p.law(), 0x1p-53/p.lambda, greatest)
	if err != nil {
		return func(*random.Stream) sampler { return failed{err} }
	}
	tilts := make([]float64, len(table.pieces))
	for i, piece := range table.pieces {
		tilts[i] = tiltAt(p.Spaces, math.Exp(piece.at((piece.from+piece.to)/2)))
	}
	return func(stream *random.Stream) sampler {
		work := newColumns(3, max(batch, p.mu))
		return &direct{p, table, tilts, stream, work[0], work[1], work[2]}
	}
}

// failed stands for a sampler that could not be prepared.
type failed struct{ err error }

// Draw implements sampler.
func (f failed) Draw(context.Context, [][]float64, []float64) error { return f.err }

// precision returns ω/r = ω(1 + 2Δs) for an eigenvalue. The tilt s > −1/(2Δmax) is held as
// g = ω(2s + 1/Δmax) > 0, which hardly varies with ω.
func precision(eigenvalue, softness, omega, g float64) float64 {
	return omega*softness + eigenvalue*g
}

// softness returns 1 − Δ/Δmax.
func softness(s landscape.Space, all []landscape.Space) float64 {
	return 1 - s.Eigenvalue/all[len(all)-1].Eigenvalue
}

// tiltAt returns the g for which Σ Δᵢrᵢ ≈ ω. Any other would be exact too, but slower.
func tiltAt(spaces []landscape.Space, omega float64) float64 {
	g := 1.0 // Newton's method climbs to the root from here, since 1/Σ is concave in g
	for range 6 {
		var sum, slope float64
		for _, s := range spaces {
			share := s.Eigenvalue / precision(s.Eigenvalue, softness(s, spaces), omega, g)
			sum += float64(s.Multiplicity()) * share
			slope += float64(s.Multiplicity()) * share * share
		}
		g += sum * (sum - 1) / slope
	}
	return g
}

// Draw implements sampler.
func (d *direct) Draw(ctx context.Context, y [][]float64, omega []float64) error {
	d.drawValues(omega)
	for _, z := range y {
		d.stream.Normals(z)
	}
	d.propose(y, omega, 0, len(omega))
	for k := range omega {
		for !d.accepts(k) {
			for _, z := range y {
				z[k] = d.stream.Normal()
			}
			d.propose(y, omega, k, k+1)
		}
		d.length[k] = math.Sqrt(omega[k] / d.value[k])
	}
	for _, x := range y {
		vector.Mul(x, x, d.length[:len(x)])
	}
	return ctx.Err()
}

// drawValues sets omega, and each winner's tilt. Among λ hazards, the r-th least exceeds the one
// before it by Exp(1)/(λ − r + 1).
func (d *direct) drawValues(omega []float64) {
	for k := range omega {
		omega[k] = d.stream.Uniform()
	}
	vector.Log(omega, omega)
	for first := 0; first < len(omega); first += d.mu {
		var hazard float64
		for r, logU := range omega[first : first+d.mu] {
			hazard -= logU / (d.lambda - float64(r))
			omega[first+r] = hazard
		}
	}
	vector.Log(omega, omega)
	for k, h := range omega {
		at := d.find(h)
		omega[k], d.tilt[k] = d.pieces[at].at(h), d.tilts[at]
	}
	vector.Exp(omega, omega)
}

// propose turns the normals z in places from ≤ k < to into xᵢ = zᵢ√(rᵢ/ω).
func (d *direct) propose(y [][]float64, omega []float64, from, to int) {
	omega = omega[from:to]
	tilt, length, value := d.tilt[from:to], d.length[from:to], d.value[from:to]
	clear(length)
	clear(value)
	for _, s := range d.Spaces {
		soft, space := softness(s, d.Spaces), y[s.From:s.To]
		for k := range omega {
			scale := 1 / math.Sqrt(precision(s.Eigenvalue, soft, omega[k], tilt[k]))
			var squares float64
			for _, column := range space {
				z := column[from+k]
				squares += z * z
				column[from+k] = z * scale
			}
			length[k] += squares
			value[k] += s.Eigenvalue * scale * scale * squares
		}
	}
}

// accepts is true with probability (t·e¹⁻ᵗ)^(n/2), where t = ‖z‖²/(nJ(x)). That is the ratio of
// the normal density on the ellipsoid J = ω to the density of x scaled onto it.
func (d *direct) accepts(k int) bool {
	n := float64(d.N())
	t, u := d.length[k]/(n*d.value[k]), d.stream.Uniform()
	// The probability is at least 1 − (n/2)(t − 1)²/t, which nearly always decides.
	return 2*(1-u)*t >= n*(t-1)*(t-1) || 2*vector.LogOf(u) <= n*(vector.LogOf(t)+1-t)
}
