package main

// Writes the events that src/harness/remote/events.rs reads.

import (
	"math"
	"slices"

	"github.com/tetratelabs/wazero/api"
)

const (
	callEvent = iota
	stdoutEvent
	stderrEvent
)

const (
	numberArgument = iota
	textArgument
	unreadableArgument
)

const (
	batchBytes   = 1 << 16
	maxTextBytes = 128 << 20
)

// Returns whether each of its strings could be read.
func (c *channel) recordCall(index int, texts []text, values []float64, memory api.Memory, offsets []uint32) bool {
	c.startEvent(callEvent)
	isReadable := true
	events := append(little.AppendUint32(c.events, uint32(index)), byte(len(values)))
	for position, value := range values {
		isText := func(t text) bool {
			return t.Position == position && (t.When == nil || values[t.When[0]] == float64(t.When[1]))
		}
		if value == 0 || !slices.ContainsFunc(texts, isText) {
			events = little.AppendUint64(append(events, numberArgument), math.Float64bits(value))
		} else if units, ok := readText(memory, uint32(int64(value))); ok {
			events = appendBytes(append(events, textArgument), units)
		} else {
			events, isReadable = append(events, unreadableArgument), false
		}
	}
	events = append(events, byte(len(offsets)))
	for _, offset := range offsets {
		events = little.AppendUint32(events, offset)
	}
	c.events = events
	return isReadable
}

func (c *channel) startEvent(tag byte) {
	if len(c.events) > batchBytes {
		c.reply(reply{Kind: "running"})
	}
	c.events = append(c.events, tag)
}

// A string's length in bytes stands just before it.
func readText(memory api.Memory, address uint32) ([]byte, bool) {
	length, ok := memory.ReadUint32Le(address - 4)
	if !ok || length > maxTextBytes {
		return nil, false
	}
	return memory.Read(address, length)
}

func appendBytes(events, bytes []byte) []byte {
	return append(little.AppendUint32(events, uint32(len(bytes))), bytes...)
}

// One of the guest's standard streams.
type printer struct {
	host *channel
	tag  byte
}

func (p printer) Write(bytes []byte) (int, error) {
	p.host.startEvent(p.tag)
	p.host.events = appendBytes(p.host.events, bytes)
	return len(bytes), nil
}
