// Package parallel runs the pipeline's loops on several workers, and keeps them interruptible.
package parallel

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// grace is how long an interrupted loop waits for calls that do not watch their context.
const grace = 300 * time.Millisecond

// Each calls f for 0 to n−1, starting the calls in order and at most jobs at a time, until one
// fails or panics. Once ctx has ended it may leave calls running: the process is about to exit.
func Each(ctx context.Context, jobs, n int, f func(ctx context.Context, i int) error) error {
	group, inner := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(jobs, n) {
		group.Go(func() error {
			for inner.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return nil
				}
				if err := catch(func() error { return f(inner, i) }); err != nil {
					return err
				}
			}
			return inner.Err()
		})
	}
	finished := make(chan error, 1)
	go func() { finished <- group.Wait() }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-finished:
		return err
	case <-time.After(grace):
		return ctx.Err()
	}
}

// Get calls f, but returns soon after ctx ends even if f takes no notice.
func Get[T any](ctx context.Context, f func() (T, error)) (T, error) {
	var value, none T
	err := Each(ctx, 1, 1, func(context.Context, int) (err error) {
		value, err = f()
		return err
	})
	if err != nil {
		return none, err
	}
	return value, nil
}

// Guard calls f, turns a panic into an error, and puts the subject before any error.
func Guard(subject string, f func() error) error {
	if err := catch(f); err != nil {
		return fmt.Errorf("%s: %w", subject, err)
	}
	return nil
}

func catch(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in esrepro: %v\n%s", cause, debug.Stack())
		}
	}()
	return f()
}
