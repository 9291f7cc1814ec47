package exhibit

// An Article is what a config says of its report.
type Article struct {
	Title    string // may be empty
	Sections []Section
}

// A Section is a part of the report that the config arranges.
type Section struct {
	Title, Text    string   // the user's text, with TeX between dollar signs
	Claims         []string // the ids of the claims to state, with their verdicts
	Show           []string // the names of figures, tables and experiments, or the ids of claims for their figures
	AfterScorecard bool
}
