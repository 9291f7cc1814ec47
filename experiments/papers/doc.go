// Package papers has a package for each part of the report, whose claims.toml holds its statements and their tests.
package papers
