package step

// Released gives the conformance suite the laws of the first release.
var Released = laws
