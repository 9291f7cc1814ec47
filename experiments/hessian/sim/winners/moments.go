package winners

import (
	"math"

	"esrepro/experiments/num/vector"
)

// The winners of one generation are dependent, so every estimate is built on generations' means.

// meanSums are Σa and Σa² over generations.
type meanSums []float64

const meanWidth = 2

func (s meanSums) add(a []float64) {
	s[0] += vector.Sum(a)
	s[1] += vector.Dot(a, a)
}

// estimate returns the mean of a over some generations, and its standard error.
func (s meanSums) estimate(generations float64) (mean, stderr float64) {
	return s[0] / generations, math.Sqrt(max(scatter(s[1], s[0], s[0], generations), 0))
}

// scatter returns the covariance of the means of a and b, from Σab, Σa and Σb.
func scatter(ab, a, b, generations float64) float64 {
	return (ab/generations - a/generations*(b/generations)) / (generations - 1)
}

// productSums estimate a covariance E b − E u·E v, where b, u and v are a generation's means of
// xy, x and y. They are Σb and Σb² at the optimum, where E u = E v = 0 by symmetry.
// Off the optimum Σbu, Σbv and Σuv follow.
type productSums []float64

// productWidth returns the length of productSums.
func (p *problem) productWidth() int {
	if p.parent == nil {
		return meanWidth
	}
	return meanWidth + 3
}

func (s productSums) add(b, u, v []float64) {
	meanSums(s).add(b)
	if len(s) > meanWidth {
		s[2] += vector.Dot(b, u)
		s[3] += vector.Dot(b, v)
		s[4] += vector.Dot(u, v)
	}
}

// estimate returns the unbiased covariance and its standard error, by the delta method.
func (s productSums) estimate(u, v meanSums, generations float64) (covariance, stderr float64) {
	if len(s) == meanWidth {
		return meanSums(s).estimate(generations)
	}
	n := generations
	meanU, meanV, uv := u[0]/n, v[0]/n, scatter(s[4], u[0], v[0], n)
	variance := scatter(s[1], s[0], s[0], n) + 2*meanU*meanV*uv +
		meanV*(meanV*scatter(u[1], u[0], u[0], n)-2*scatter(s[2], s[0], u[0], n)) +
		meanU*(meanU*scatter(v[1], v[0], v[0], n)-2*scatter(s[3], s[0], v[0], n))
	return s[0]/n - meanU*meanV + uv, math.Sqrt(max(variance, 0))
}

// average returns each generation's mean of x. It writes to dst unless μ = 1.
func average(dst, x []float64, mu int) []float64 {
	if mu == 1 {
		return x
	}
	dst = dst[:len(x)/mu]
	share := 1 / float64(mu)
	for g := range dst {
		var sum float64
		for _, term := range x[g*mu:][:mu] {
			sum += term
		}
		dst[g] = sum * share
	}
	return dst
}

// matrixSums estimate the mean and the covariance matrix of the winners in one basis.
type matrixSums struct {
	*problem
	sums []float64 // meanSums by coordinate, then productSums for j ≥ i, row by row
}

func (p *problem) matrixWidth() int {
	return p.N()*meanWidth + p.N()*(p.N()+1)/2*p.productWidth()
}

func (m matrixSums) mean(i int) meanSums { return m.sums[i*meanWidth:][:meanWidth] }

func (m matrixSums) product(i, j int) productSums {
	n, width := m.N(), m.productWidth()
	return m.sums[n*meanWidth+(i*(2*n-i-1)/2+j)*width:][:width]
}

// add adds a batch of winners. It overwrites the adder's room.
func (m matrixSums) add(x columns, a *adder) {
	means, work := a.mean, a.work[0]
	if m.mu == 1 {
		means = x
	}
	for i := range x {
		means[i] = average(means[i], x[i], m.mu)
		m.mean(i).add(means[i])
	}
	if m.mu == 1 && m.parent == nil {
		m.addPlain(x, a)
		return
	}
	for i := range x {
		for j := i; j < len(x); j++ {
			vector.Mul(work, x[i], x[j])
			m.product(i, j).add(average(work, work, m.mu), means[i], means[j])
		}
	}
}

// addPlain adds Σb and Σb² for b = xy, as two Gram matrices. The second only serves the standard
// errors, so a long chunk estimates it from a share of its winners.
func (m matrixSums) addPlain(x columns, a *adder) {
	sums, points := m.sums[m.N()*meanWidth:], len(x[0])
	vector.Gram(a.gram, x, points)
	for k, sum := range a.gram {
		sums[meanWidth*k] += sum
	}
	some := (points + a.thinning - 1) / a.thinning
	for i := range x {
		vector.Mul(a.squares[i], x[i][:some], x[i])
	}
	vector.Gram(a.gram, a.squares, some)
	weight := float64(points) / float64(some)
	for k, sum := range a.gram {
		sums[meanWidth*k+1] += float64(weight * sum)
	}
}

// covariance returns entry i ≤ j and its standard error.
func (m matrixSums) covariance(i, j int, generations float64) (covariance, stderr float64) {
	return m.product(i, j).estimate(m.mean(i), m.mean(j), generations)
}
