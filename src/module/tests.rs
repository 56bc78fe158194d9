//! Prepared modules, run on a bare engine.

use wasmtime::{Caller, Engine, Instance, Linker, Store, Val};

use super::*;

const ALONE: Needs = Needs { self_contained: true, ..Needs::NOTHING };

/// `imports` must come first in a module, and `rest` must give it a memory if they do not.
fn spec(imports: &str, rest: &str, needs: Needs, maximum: Option<u32>) -> Module {
    let text = format!(r#"(module {imports} (func (export "_start")) (func (export "__call") (param i32)) {rest})"#);
    Module::new("a.wasm", wat::parse_str(text).unwrap(), Vec::new(), needs, MemoryLimits { initial: 3, maximum })
}

/// The store counts ticks.
struct Running(Store<u32>, Instance);

impl Running {
    fn new(module: &Module) -> Self {
        let engine = Engine::default();
        let native = wasmtime::Module::from_binary(&engine, module.prepared_bytes().unwrap()).unwrap();
        let (mut store, mut linker) = (Store::new(&engine, 0), Linker::new(&engine));
        linker.func_wrap(TICK_IMPORT.0, TICK_IMPORT.1, |mut caller: Caller<'_, u32>| *caller.data_mut() += 1).unwrap();
        let instance = linker.instantiate(&mut store, &native).unwrap();
        Self(store, instance)
    }

    fn call(&mut self, export: &str, argument: i32) -> i32 {
        self.1.get_typed_func(&mut self.0, export).unwrap().call(&mut self.0, argument).unwrap()
    }

    fn run(&mut self, export: &str) {
        self.1.get_typed_func::<(), ()>(&mut self.0, export).unwrap().call(&mut self.0, ()).unwrap();
    }

    fn set(&mut self, export: &str, value: Val) {
        self.1.get_global(&mut self.0, export).unwrap().set(&mut self.0, value).unwrap();
    }
}

const GROWING: &str = r#"
    (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
    (func (export "bump") (param i32) (result i32)
      (i32.store (local.get 0) (i32.add (i32.load (local.get 0)) (i32.const 1)))
      (i32.load (local.get 0)))"#;

#[test]
fn growth_keeps_to_the_limit_and_notes_a_refusal() {
    let mut running = Running::new(&spec(r#"(import "env" "memory" (memory 1))"#, GROWING, ALONE, Some(5)));
    assert_eq!([running.call("grow", 2), running.call(export::RECOVER, 0)], [3, 0]);
    assert_eq!([running.call("grow", 1), running.call("grow", -1)], [-1, -1]);
    assert_eq!(Fault::from_code(running.call(export::RECOVER, 0)), Some(Fault::OutOfMemory));
    assert_eq!(running.call(export::RECOVER, 0), 0);
}

#[test]
fn spare_pages_are_hidden_and_come_back_empty() {
    let mut running = Running::new(&spec("(memory 3)", GROWING, ALONE, None));
    let last_page = 2 * PAGE_SIZE as i32;
    assert_eq!(running.call("bump", last_page), 1);
    running.set(export::SPARE_PAGES, Val::I32(2));
    assert_eq!([running.call("grow", 0), running.call("grow", 3), running.call("grow", 0)], [1, 1, 4]);
    assert_eq!(running.call("bump", last_page), 1);
}

#[test]
fn ticks_come_from_all_long_work_but_the_allocators() {
    let count_down = "(param i32) (result i32)
        (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))) (i32.const 7)";
    let functions = format!(
        r#"(func $spin (export "spin") {count_down})
           (func $~lib/rt/sweep (export "sweep") {count_down})
           (table funcref (elem $spin))
           (func (export "indirect") (param i32) (result i32)
             (call_indirect (param i32) (result i32) (local.get 0) (i32.const 0)))
           (func $even (export "recurse") (param i32) (result i32)
             (if (result i32) (i32.lt_u (local.get 0) (i32.const 2)) (then (i32.const 7))
               (else (drop (call $odd (i32.shr_u (local.get 0) (i32.const 1))))
                     (call $odd (i32.shr_u (local.get 0) (i32.const 1))))))
           (func $odd (param i32) (result i32) (call $even (local.get 0)))
           (func (export "fill") (param i32) (result i32)
             (drop (call $spin (i32.const 1)))
             (memory.fill (i32.const 0) (i32.const 7) (local.get 0))
             (drop (call $spin (i32.const 1)))
             (i32.load8_u (i32.sub (local.get 0) (i32.const 1))))"#
    );
    let module = spec("(memory 40)", &functions, Needs::NOTHING, None);
    for (export, ticks) in
        [("spin", 100..200), ("indirect", 100..200), ("recurse", 200..300), ("fill", 2..3), ("sweep", 0..1)]
    {
        let mut running = Running::new(&module);
        assert_eq!(running.call(export, 2_500_000), 7);
        assert!(ticks.contains(running.0.data()), "{export}: {}", running.0.data());
    }
}

#[test]
fn inlined_calls_keep_their_results_and_their_frames() {
    let functions = r#"
        (func $inner (param $n i32) (result i32) (local $fresh i32)
          (local.set $fresh (i32.add (local.get $fresh) (i32.trunc_f32_s (f32.const 1))))
          (block (if (i32.eqz (local.get $n)) (then (return (i32.const 100)))))
          (i32.add (local.get $n) (local.get $fresh)))
        (func $middle (param i32 i32) (result i32) (i32.sub (call $inner (local.get 0)) (call $inner (local.get 1))))
        (func $outer (export "outer") (param i32) (result i32)
          (i32.add (call $middle (i32.const 0) (local.get 0)) (call $middle (local.get 0) (i32.const 1))))"#;
    let plain = spec("(memory 1)", functions, ALONE, None);
    let inlined = plain.inlined();
    for argument in [0, 5] {
        assert_eq!(Running::new(&inlined).call("outer", argument), Running::new(&plain).call("outer", argument));
    }
    let positions =
        (0..inlined.prepared_bytes().unwrap().len() as u32).filter_map(|offset| inlined.position_at(offset));
    let last = positions.rev().find(|position| inlined.is_truncation(*position)).unwrap();
    let frames = inlined.frames(&[last]);
    assert_eq!(frames.iter().map(|frame| &frame.function).collect::<Vec<_>>(), ["inner", "middle", "outer"]);
}

#[test]
fn a_vector_is_saved_as_halves() {
    let vector = r#"(global $vector (mut v128) (v128.const i32x4 1 2 3 4))
        (func (export "swap") (param i32) (result i32)
          (i32x4.extract_lane 3 (global.get $vector)) (global.set $vector (i32x4.splat (local.get 0))))"#;
    let mut running = Running::new(&spec("(memory 1)", vector, Needs { scalar_state: true, ..ALONE }, None));
    let exports = running.1.exports(&mut running.0).filter(|export| export.name().starts_with(export::STATE_PREFIX));
    let state: Vec<_> = exports.filter_map(wasmtime::Export::into_global).collect();
    running.run(export::SPLIT_VECTORS);
    let halves: Vec<_> = state.iter().map(|half| half.get(&mut running.0).i64()).collect();
    assert_eq!(halves, [Some(2 << 32 | 1), Some(4 << 32 | 3)]);
    running.call("swap", 9);
    running.run(export::JOIN_VECTORS);
    assert_eq!(running.call("swap", 0), 4);
}

#[test]
fn only_an_import_with_another_signature_is_renamed() {
    let imports = r#"(import "a" "b" (func)) (import "a" "b" (func (param i32))) (import "a" "b" (func)) (memory 1)"#;
    let module = spec(imports, "", Needs { distinct_imports: true, ..ALONE }, None);
    let imports = &module.interface().unwrap().imports[..3];
    assert_eq!(imports.iter().map(|import| import.name == "b").collect::<Vec<_>>(), [true, false, true]);
    assert!(imports.iter().all(|import| import.declared_name() == "b"));
}

#[test]
fn offsets_lead_back_to_their_function() {
    let function = "(func $truncate (drop (i32.trunc_f32_s (f32.const 0))))";
    let module = spec(r#"(import "a" "b" (func)) (memory 1)"#, function, Needs::NOTHING, None);
    let offsets = 0..module.prepared_bytes().unwrap().len() as u32;
    let positions = offsets.filter_map(|offset| module.position_at(offset));
    let truncations: Vec<_> = positions.filter(|position| module.is_truncation(*position)).collect();
    let frames = module.frames(&truncations);
    assert_eq!(frames.iter().map(|frame| &frame.function).collect::<Vec<_>>(), ["truncate"]);
}

#[test]
fn unusable_modules_say_why() {
    let complaint = |imports, maximum| spec(imports, "", ALONE, maximum).prepared_bytes().unwrap_err().to_string();
    assert!(complaint("", None).contains("has no memory"));
    assert!(complaint("(memory 9)", Some(8)).contains("starts with 9 pages"));
    assert!(complaint(r#"(import "a" "size" (global i32)) (memory 1)"#, None).contains("\"size\""));
}

#[test]
fn damaged_modules_are_refused_or_prepared() {
    let whole = spec(r#"(import "a" "b" (func)) (memory 1)"#, GROWING, Needs::NOTHING, None).wasm;
    let mut random = fastrand::Rng::with_seed(1);
    let refused = (0..3000).filter(|_| {
        let mut wasm = whole.clone();
        wasm[random.usize(..whole.len())] = random.u8(..);
        Module::new("a.wasm", wasm, Vec::new(), Needs::NOTHING, MemoryLimits::default())
            .inlined()
            .prepared_bytes()
            .is_err()
    });
    assert!((1..3000).contains(&refused.count()));
}
