package latex

import (
	"strings"
	"unicode"

	"esrepro/experiments/exhibit/tex"
)

var faceCommands = map[tex.Face]string{
	tex.Upright: `\mathrm`, tex.Bold: `\mathbf`, tex.Script: `\mathcal`,
	tex.Blackboard: `\csname math\ifdefined\mathbb bb\else bf\fi\endcsname`,
}

// formula writes nodes out again, so that TeX meets no command but those named here and in package tex.
func formula(nodes []tex.Node) string {
	var b strings.Builder
	// a script needs a nucleus that has none yet
	scripted := map[tex.Kind]bool{tex.Subscript: true, tex.Superscript: true}
	for _, n := range nodes {
		body := "{" + formula(n.Body) + "}"
		if scripted[n.Kind] {
			b.WriteString("{}")
		}
		if scripted[n.Kind] || n.Kind != tex.Subscript && n.Kind != tex.Superscript {
			clear(scripted)
		}
		switch n.Kind {
		case tex.Subscript:
			b.WriteString("_" + body)
			scripted[n.Kind] = true
		case tex.Superscript:
			b.WriteString("^" + body)
			scripted[n.Kind] = true
		case tex.Group:
			b.WriteString("{" + body + "{}}")
		case tex.Fraction:
			b.WriteString(`\frac` + body + "{" + formula(n.Under) + "}")
		case tex.Root:
			if b.WriteString(`\sqrt`); n.Under != nil {
				b.WriteString("[{" + formula(n.Under) + "}]")
			}
			b.WriteString(body)
		case tex.Accent:
			b.WriteString(tex.Command([]rune(n.Text)[0]) + body)
		case tex.Function:
			b.WriteString(`\mathop{\textrm{` + Text(n.Text) + `}}\nolimits `)
		case tex.Space:
			b.WriteString(`\,`)
		case tex.Word:
			b.WriteString(`\textrm{` + Text(n.Text) + "}")
		default:
			b.WriteString(mathSymbol([]rune(n.Text)[0], n.Face))
		}
	}
	return strings.TrimSpace(b.String())
}

func mathSymbol(r rune, face tex.Face) string {
	switch {
	case r == '−':
		return "-"
	case tex.Command(r) != "" && !unicode.Is(unicode.Mn, r):
		return tex.Command(r) + " "
	case r > unicode.MaxASCII || !unicode.IsLetter(r) && !strings.ContainsRune("0123456789+=<>()[]/,.;:!?", r):
		return `\textrm{` + Text(string(r)) + "}"
	case unicode.IsLetter(r) && face != tex.Italic:
		return faceCommands[face] + "{" + string(r) + "}"
	}
	return string(r)
}
