package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"io"
	"log"
	"os"
	"strconv"
)

var little = binary.LittleEndian

// The channel to assay. A frame is two little-endian u32 lengths, a JSON message and raw bytes.
type channel struct {
	reader *bufio.Reader
	writer *bufio.Writer
	// What the guest has done since the last frame.
	events []byte
	// Whether assay has been sent events and has had no chance to object to them.
	isAhead bool
}

func openChannel() *channel {
	file, err := openPlace(os.Getenv("ASSAY_CHANNEL"))
	if err != nil {
		log.Fatal("this program is started by `assay --harness wazero`")
	}
	return &channel{reader: bufio.NewReaderSize(file, batchBytes), writer: bufio.NewWriterSize(file, 2*batchBytes)}
}

// The place is a descriptor, or on Windows the name of a pipe.
func openPlace(place string) (*os.File, error) {
	if descriptor, err := strconv.Atoi(place); err == nil {
		return os.NewFile(uintptr(descriptor), "channel"), nil
	}
	return os.OpenFile(place, os.O_RDWR, 0)
}

// Sends a reply, with the events so far.
func (c *channel) reply(message reply) {
	c.send(message, c.events)
	c.events = c.events[:0]
	c.isAhead = message.Kind == "running"
}

func (c *channel) send(message reply, bytes []byte) {
	text, err := json.Marshal(message)
	must(err)
	lengths := little.AppendUint32(little.AppendUint32(nil, uint32(len(text))), uint32(len(bytes)))
	for _, part := range [][]byte{lengths, text, bytes} {
		// The writer keeps its first error for Flush.
		_, _ = c.writer.Write(part)
	}
	must(c.writer.Flush())
}

func (c *channel) receive() ([]order, []byte) {
	lengths := c.read(8)
	text, bytes := c.read(little.Uint32(lengths)), c.read(little.Uint32(lengths[4:]))
	var orders []order
	must(json.Unmarshal(text, &orders))
	return orders, bytes
}

// The process ends when assay closes the channel.
func (c *channel) read(length uint32) []byte {
	bytes := make([]byte, length)
	if _, err := io.ReadFull(c.reader, bytes); err != nil {
		os.Exit(0)
	}
	return bytes
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
