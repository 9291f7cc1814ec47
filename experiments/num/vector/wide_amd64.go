//go:build goexperiment.simd && go1.27

package vector

import "simd/archsimd"

// The 128-bit code for amd64 uses AVX2 instructions, which a CPU with AVX alone lacks.
func supported() bool { return archsimd.X86.AVX2() }

// leave ends a twin. The compiler emits no VZEROUPPER, without which later scalar code stalls.
func leave() { archsimd.ClearAVXUpperBits() }
