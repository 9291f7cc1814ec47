package schedule

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"esrepro/pipeline/internal/execute"
)

// A Shard is share Index of Count, from 1. The zero Shard is all of the work. It is a flag's value.
type Shard struct{ Index, Count int }

// owns deals a cell's chunks to the shards in turn, starting at one that the cell picks. The deal
// does not depend on the cache or on the rest of the config, so shards need not agree on those.
func (s Shard) owns(u execute.Unit) bool {
	if s.Count == 0 {
		return true
	}
	turn := uint64(crc32.ChecksumIEEE([]byte(u.Cell))) + u.Seed + uint64(u.Chunk+1)
	return turn%uint64(s.Count) == uint64(s.Index-1)
}

// Set parses "I/N".
func (s *Shard) Set(text string) error {
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(i)
	count, errCount := strconv.Atoi(n)
	if errIndex != nil || errCount != nil || index < 1 || index > count {
		return errors.New("want I/N with I from 1 to N, such as 2/3")
	}
	*s = Shard{index, count}
	return nil
}

func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the value in the help.
func (Shard) Type() string { return "I/N" }
