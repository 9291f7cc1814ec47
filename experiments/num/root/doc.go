// Package root finds roots and minima of functions of one variable.
package root
