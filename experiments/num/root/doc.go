// Package root finds roots of functions of one variable.
package root
