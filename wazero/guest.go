package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const pageSize = 1 << 16

var background = context.Background()

// One instance, with its clock and its saved states.
type guest struct {
	host      *channel
	runtime   wazero.Runtime
	module    api.Module
	codeStart uint32
	// Functions that are not running. A running one cannot be entered again, and a new one is costly.
	idle map[string][]api.Function
	// The next answer of an import that counts.
	serial uint32
	// The stack of the import that is being called, if it wants that.
	offsets []uint32
	started time.Time
	limit   float64
	globals []api.MutableGlobal
	states  map[uint32]state
}

type state struct {
	memory []byte
	values []uint64
}

// Carries out orders until one comes that is not for the instance, and returns that with its bytes.
func (g *guest) obey() (order, []byte) {
	for {
		orders, bytes := g.host.receive()
		for _, next := range orders {
			switch next.Op {
			case "call":
				g.host.reply(g.call(next))
			case "global":
				g.host.reply(g.global(next.Export))
			case "read":
				data, _ := g.module.Memory().Read(next.Address, next.Length)
				g.host.send(reply{Kind: "data"}, data)
			case "write":
				done := reply{Kind: "done"}
				if g.module.Memory().Write(next.Address, bytes) {
					done.Value = 1
				}
				g.host.reply(done)
			case "startClock":
				g.started, g.limit = time.Now(), next.Milliseconds
			case "save":
				g.save(next.State)
			case "restore":
				g.restore(next.State)
			case "forget":
				delete(g.states, next.State)
			default:
				return next, bytes
			}
		}
	}
}

func (g *guest) call(call order) reply {
	if g.function(call.Export) == nil {
		return lacks(call.Export)
	}
	g.serial = call.Serial
	value, err := g.run(call.Export, call.Arguments...)
	if err == nil {
		return reply{Kind: "done", Value: value}
	}
	trapped := g.explain(err)
	if call.Recover != nil {
		trapped.Fault = g.mustRun("assay.recover", *call.Recover)
	}
	return trapped
}

// An idle function of that name, if the module exports one.
func (g *guest) function(name string) api.Function {
	if len(g.idle[name]) == 0 {
		function := g.module.ExportedFunction(name)
		if function == nil {
			return nil
		}
		g.idle[name] = append(g.idle[name], function)
	}
	return g.idle[name][len(g.idle[name])-1]
}

func (g *guest) run(name string, arguments ...int32) (int32, error) {
	function := g.function(name)
	g.idle[name] = g.idle[name][:len(g.idle[name])-1]
	parameters := make([]uint64, len(arguments))
	for position, argument := range arguments {
		parameters[position] = api.EncodeI32(argument)
	}
	results, err := function.Call(background, parameters...)
	g.idle[name] = append(g.idle[name], function)
	if err != nil || len(results) == 0 {
		return 0, err
	}
	return api.DecodeI32(results[0]), nil
}

// For the functions that assay adds, which cannot trap.
func (g *guest) mustRun(name string, arguments ...int32) int32 {
	value, err := g.run(name, arguments...)
	must(err)
	return value
}

func (g *guest) global(name string) reply {
	global := g.module.ExportedGlobal(name)
	if global == nil {
		return lacks(name)
	}
	return reply{Kind: "done", Value: api.DecodeI32(global.Get())}
}

func lacks(name string) reply {
	return refusal(fmt.Sprintf("the module does not export `%s`", name))
}

// wazero cannot list exported globals, but the name of each of these ends in its index.
func (g *guest) findStateGlobals() {
	for index := range g.module.(experimental.InternalModule).NumGlobal() {
		if global := g.module.ExportedGlobal(fmt.Sprint("assay.state.", index)); global != nil {
			g.globals = append(g.globals, global.(api.MutableGlobal))
		}
	}
}

func (g *guest) sparePages() api.MutableGlobal {
	return g.module.ExportedGlobal("assay.spare_pages").(api.MutableGlobal)
}

func (g *guest) pages() uint32 {
	pages, _ := g.module.Memory().Grow(0)
	return pages
}

func (g *guest) save(id uint32) {
	g.mustRun("assay.split_vectors")
	visible, _ := g.module.Memory().Read(0, (g.pages()-uint32(g.sparePages().Get()))*pageSize)
	saved := state{memory: slices.Clone(visible)}
	for _, global := range g.globals {
		saved.values = append(saved.values, global.Get())
	}
	g.states[id] = saved
}

func (g *guest) restore(id uint32) {
	saved, ok := g.states[id]
	if !ok {
		log.Fatal("a saved state is gone")
	}
	g.module.Memory().Write(0, saved.memory)
	g.sparePages().Set(uint64(g.pages()) - uint64(len(saved.memory)/pageSize))
	for position, global := range g.globals {
		global.Set(saved.values[position])
	}
	g.mustRun("assay.join_vectors")
}

func (g *guest) close() {
	if g.runtime != nil {
		must(g.runtime.Close(background))
	}
}
