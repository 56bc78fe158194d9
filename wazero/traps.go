package main

// Says why the guest stopped and where. wazero counts offsets from the start of the code section.

import (
	"context"
	"errors"
	"regexp"
	"strconv"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const maxFrames = 100

// A trap's stack is only to be had as text.
var frame = regexp.MustCompile(`\n\t\t0x([0-9a-f]+): `)

// The harness panics with one of these to stop the guest.
type halt struct {
	why  string
	text string
}

func (h halt) Error() string {
	return h.why
}

func (g *guest) explain(err error) reply {
	trapped := reply{Kind: "trapped", Why: "engine", Text: err.Error()}
	var reason halt
	if errors.As(err, &reason) {
		trapped.Why, trapped.Text = reason.why, reason.text
	} else if cause := errors.Unwrap(err); cause != nil {
		trapped.Text = cause.Error()
	}
	for _, match := range frame.FindAllStringSubmatch(err.Error(), maxFrames) {
		if offset, err := strconv.ParseUint(match[1], 16, 32); err == nil {
			trapped.Offsets = append(trapped.Offsets, g.codeStart+uint32(offset))
		}
	}
	return trapped
}

// Runs just before an import that wants the stack.
func (g *guest) noteStack(_ context.Context, _ api.Module, _ api.FunctionDefinition, _ []uint64, stack experimental.StackIterator) {
	for len(g.offsets) < maxFrames && stack.Next() {
		if offset := stack.Function().SourceOffsetForPC(stack.ProgramCounter()); offset != 0 {
			g.offsets = append(g.offsets, g.codeStart+uint32(offset))
		}
	}
}
