package webpage

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// formula matches GitHub's inline formulas, $`x`$ and $x$.
var formula = regexp.MustCompile("^\\$(?:`([^`]+)`|([^$]+))\\$")

// formulas parses an inline formula as code of the class that a ```math block has.
type formulas struct{}

func (formulas) Trigger() []byte { return []byte{'$'} }

func (formulas) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, at := block.PeekLine()
	match := formula.FindSubmatchIndex(line)
	if match == nil {
		return nil
	}
	block.Advance(match[1])
	code := ast.NewCodeSpan()
	code.SetAttributeString("class", "language-math")
	code.AppendChild(code, ast.NewRawTextSegment(text.NewSegment(at.Start+max(match[2], match[4]), at.Start+max(match[3], match[5]))))
	return code
}
