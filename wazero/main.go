// The wazero harness: runs one instance after another for assay, until assay closes the channel.
// docs/harnesses.md describes the protocol.
package main

import (
	"log"
	"runtime/debug"
)

func main() {
	log.SetFlags(0)
	// Most of the garbage is the compiler's, and the process lives for one run.
	debug.SetGCPercent(400)
	host := openChannel()
	current := &guest{host: host}
	host.reply(reply{Kind: "ready"})
	for {
		next, binary := current.obey()
		if next.Op != "instantiate" {
			log.Fatalf("no guest waits for the order %s", next.Op)
		}
		current.close()
		current = &guest{host: host, codeStart: next.CodeStart, states: map[uint32]state{}}
		if err := current.instantiate(next, binary); err != nil {
			host.reply(refusal(err.Error()))
		} else {
			host.reply(reply{Kind: "done"})
		}
	}
}
