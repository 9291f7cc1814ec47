package console

import (
	"io"
	"testing"
	"time"
)

func TestTheTimeLeftCoversAllRoundsAndShowsBeforeAnythingEnds(t *testing.T) {
	m := New(io.Discard).Meter("simulate")
	m.start = time.Now().Add(-10 * time.Minute)
	shows := func(want string) {
		t.Helper()
		if got := m.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	m.left = 21601
	shows("nothing has finished yet, after 10 minutes")
	m.Advance(1)
	shows("0%, about 150 days left")
	m.left = 3
	shows("25%, about 30 minutes left")
	m.start, m.last = m.start.Add(-time.Hour), m.last.Add(-time.Hour)
	shows("25% after 70 minutes")
}
