package main

// Instantiates a module, with each import connected as assay's links say.

import (
	"context"
	"crypto/rand"
	"math"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const features = api.CoreFeaturesV2 | experimental.CoreFeaturesThreads | experimental.CoreFeaturesTailCall |
	experimental.CoreFeaturesExtendedConst

func (g *guest) instantiate(request order, binary []byte) error {
	g.runtime = wazero.NewRuntimeWithConfig(background, wazero.NewRuntimeConfig().WithCoreFeatures(features))
	compiled, err := g.runtime.CompileModule(background, binary)
	if err != nil {
		return err
	}
	if err := g.link(request.Links, compiled.ImportedFunctions()); err != nil {
		return err
	}
	if g.module, err = g.runtime.InstantiateModule(background, compiled, g.system(request.Wasi)); err != nil {
		return err
	}
	g.idle = map[string][]api.Function{}
	g.findStateGlobals()
	return nil
}

// What WASI may reach.
func (g *guest) system(wasi granted) wazero.ModuleConfig {
	folders := wazero.NewFSConfig()
	for _, preopen := range wasi.Preopens {
		folders = folders.WithDirMount(preopen[1], preopen[0])
	}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions().WithRandSource(rand.Reader)
	for _, variable := range wasi.Env {
		config = config.WithEnv(variable[0], variable[1])
	}
	config = config.WithStdout(printer{g.host, stdoutEvent}).WithStderr(printer{g.host, stderrEvent})
	return config.WithArgs(wasi.Args...).WithFSConfig(folders)
}

// The module is self-contained, so its imports are all functions, in the order of the links.
func (g *guest) link(links []link, imports []api.FunctionDefinition) error {
	builders := map[string]wazero.HostModuleBuilder{}
	define := func(index int) {
		its := links[index]
		if builders[its.Module] == nil {
			builders[its.Module] = g.runtime.NewHostModuleBuilder(its.Module)
		}
		function := builders[its.Module].NewFunctionBuilder()
		signature := imports[index]
		function.WithGoModuleFunction(g.target(index, its, signature), signature.ParamTypes(), signature.ResultTypes())
		function.Export(its.Name)
	}
	// Later definitions win: wazero's WASI over the stand-ins for what it lacks, and the host's over that.
	for index := range links {
		define(index)
	}
	if wasi := builders[wasi_snapshot_preview1.ModuleName]; wasi != nil {
		wasi_snapshot_preview1.NewFunctionExporter().ExportFunctions(wasi)
	}
	wantsStack := map[[2]string]bool{}
	for index, its := range links {
		wantsStack[[2]string{its.Module, its.Name}] = its.WantsStack
		if its.To == "host" {
			define(index)
		}
	}
	for module, builder := range builders {
		listen := func(function api.FunctionDefinition) experimental.FunctionListener {
			if wantsStack[[2]string{module, function.Name()}] {
				return experimental.FunctionListenerFunc(g.noteStack)
			}
			return nil
		}
		listening := experimental.WithFunctionListenerFactory(background, experimental.FunctionListenerFactoryFunc(listen))
		if _, err := builder.Instantiate(listening); err != nil {
			return err
		}
	}
	return nil
}

func (g *guest) target(index int, its link, signature api.FunctionDefinition) api.GoModuleFunc {
	switch its.To {
	case "host":
		return g.forward(index, its, signature)
	case "tick":
		return func(context.Context, api.Module, []uint64) {
			g.checkClock()
			// Unlike a batch that has filled up, a tick never comes from inside the allocator, so it is safe to stop here.
			if g.host.isAhead {
				g.askHost()
			}
		}
	default:
		return func(context.Context, api.Module, []uint64) {
			panic(halt{"missing", its.Module + "\x00" + its.Name})
		}
	}
}

func (g *guest) forward(index int, its link, signature api.FunctionDefinition) api.GoModuleFunc {
	parameters, results := signature.ParamTypes(), signature.ResultTypes()
	values := make([]float64, len(parameters))
	return func(_ context.Context, module api.Module, stack []uint64) {
		if its.Answer == "Awaited" {
			g.checkClock()
		}
		for position, kind := range parameters {
			values[position] = decode(kind, stack[position])
		}
		isReadable := g.host.recordCall(index, its.Texts, values, module.Memory(), g.offsets)
		g.offsets = nil
		if !isReadable || its.Answer == "Never" {
			panic(halt{why: "stopped"})
		}
		var answer float64
		switch its.Answer {
		case "Awaited":
			answer = g.askHost()
		case "Serial":
			answer = float64(g.serial)
			g.serial++
		case "FirstArgument":
			return
		case "One":
			answer = 1
		}
		if len(results) > 0 {
			stack[0] = encode(results[0], answer)
		}
	}
}

// Waits for the host's answer to the latest event.
func (g *guest) askHost() float64 {
	g.host.reply(reply{Kind: "waiting", StackPointer: g.global("assay.stack_pointer").Value})
	next, bytes := g.obey()
	if next.Op == "stop" {
		panic(halt{why: "stopped"})
	}
	return math.Float64frombits(little.Uint64(bytes))
}

func (g *guest) checkClock() {
	if time.Since(g.started).Seconds()*1000 > g.limit {
		panic(halt{why: "timeout"})
	}
}

func decode(kind api.ValueType, bits uint64) float64 {
	switch kind {
	case api.ValueTypeF64:
		return api.DecodeF64(bits)
	case api.ValueTypeF32:
		return float64(api.DecodeF32(bits))
	case api.ValueTypeI64:
		return float64(int64(bits))
	default:
		return float64(api.DecodeI32(bits))
	}
}

func encode(kind api.ValueType, number float64) uint64 {
	switch kind {
	case api.ValueTypeF64:
		return api.EncodeF64(number)
	case api.ValueTypeF32:
		return api.EncodeF32(float32(number))
	case api.ValueTypeI64:
		return api.EncodeI64(int64(number))
	default:
		return api.EncodeI32(int32(int64(number)))
	}
}
