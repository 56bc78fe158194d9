//! The functions and globals that are appended to a module.

use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, ValType};

use super::outline::Outline;
use super::{Error, Fault, MemoryLimits, Needs, PAGE_SIZE};

/// How many loop turns and calls pass between two looks at the clock.
const FUEL: i32 = 20_000;
/// A call of an import may do much work, so it counts as this many turns.
const IMPORT_FUEL: i32 = 200;
/// Filling or copying 2 to the power of this many bytes counts as one turn.
const BYTES_PER_FUEL_BITS: i32 = 6;
const PAGE_BITS: i32 = PAGE_SIZE.ilog2().cast_signed();

/// The appended functions, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Added {
    Start,
    Collect,
    Recover,
    Grow,
    SplitVectors,
    JoinVectors,
}

impl Added {
    pub const ALL: [Self; 6] =
        [Self::Start, Self::Collect, Self::Recover, Self::Grow, Self::SplitVectors, Self::JoinVectors];

    /// Whether it takes and returns an `i32`, rather than nothing.
    pub fn is_unary(self) -> bool {
        matches!(self, Self::Recover | Self::Grow)
    }
}

/// The appended globals, in order. Each is a mutable `i32` that starts at zero.
#[derive(Clone, Copy)]
pub enum AddedGlobal {
    Fault,
    SparePages,
    Fuel,
    /// Holds an operand while inserted code reads it.
    Scratch,
    /// Stands in where the module's runtime has no shadow stack.
    UnusedStackPointer,
}

impl AddedGlobal {
    pub const COUNT: usize = Self::UnusedStackPointer as usize + 1;
}

/// Where everything is in the rewritten module.
pub struct Layout<'a> {
    pub outline: &'a Outline,
    pub needs: Needs,
    pub memory: MemoryLimits,
}

impl Layout<'_> {
    /// The new index of one of the module's own functions. The tick import goes after the other imports.
    pub fn function(&self, original: u32) -> u32 {
        original.saturating_add(u32::from(original >= self.outline.imported_functions))
    }

    pub fn original_function(&self, function: u32) -> u32 {
        function - u32::from(function > self.outline.imported_functions)
    }

    pub fn added(&self, added: Added) -> u32 {
        self.function(self.outline.function_count()) + added as u32
    }

    pub fn global(&self, added: AddedGlobal) -> u32 {
        self.outline.globals.len() as u32 + added as u32
    }

    /// Each vector global that needs them, with the indices of its two `i64` halves, which follow the other added globals.
    pub fn split_vectors(&self) -> impl Iterator<Item = (u32, [u32; 2])> {
        let first = (self.outline.globals.len() + AddedGlobal::COUNT) as u32;
        let vectors = self.outline.state().filter(|(_, ty)| self.is_split(*ty));
        vectors.zip((first..).step_by(2)).map(|((vector, _), low)| (vector, [low, low + 1]))
    }

    /// The globals that a harness saves and restores.
    pub fn state_globals(&self) -> impl Iterator<Item = u32> {
        let whole = self.outline.state().filter(|(_, ty)| !self.is_split(*ty)).map(|(index, _)| index);
        whole.chain(self.split_vectors().flat_map(|(_, halves)| halves))
    }

    fn is_split(&self, ty: wasmparser::ValType) -> bool {
        self.needs.scalar_state && ty == wasmparser::ValType::V128
    }

    pub fn stack_pointer(&self) -> u32 {
        self.outline.stack_pointer.unwrap_or(self.global(AddedGlobal::UnusedStackPointer))
    }

    pub fn body(&self, added: Added) -> Result<Function, Error> {
        let export = |name: &str| self.outline.function_exports.get(name).map(|index| self.function(*index));
        let mut function = Function::new([(2, ValType::I32)]);
        let code = &mut function.instructions();
        match added {
            // A start section would run the top-level code before the host could watch it.
            Added::Start => {
                let start = self.outline.start.map(|start| self.function(start)).or(export("_start"));
                code.call(start.ok_or(Error::Lacks("`_start` export"))?);
            }
            Added::Collect => {
                if let Some(collect) = export("__collect") {
                    code.memory_size(0).i32_const(self.pages_before_collecting()).i32_ge_u().if_(BlockType::Empty);
                    code.i32_const(0).global_set(self.global(AddedGlobal::Fuel)).call(collect).end();
                }
            }
            Added::Recover => {
                code.local_get(0).global_set(self.stack_pointer());
                code.global_get(self.global(AddedGlobal::Fault));
                code.i32_const(0).global_set(self.global(AddedGlobal::Fault));
            }
            Added::Grow => self.grow(code),
            Added::SplitVectors => {
                for (vector, [low, high]) in self.split_vectors() {
                    code.global_get(vector).i64x2_extract_lane(0).global_set(low);
                    code.global_get(vector).i64x2_extract_lane(1).global_set(high);
                }
            }
            Added::JoinVectors => {
                for (vector, [low, high]) in self.split_vectors() {
                    code.global_get(low).i64x2_splat().global_get(high).i64x2_replace_lane(1).global_set(vector);
                }
            }
        }
        code.end();
        Ok(function)
    }

    /// The incremental runtime is left to decide for itself, as in production, unless blocks are counted or memory may
    /// run out. Some projects rely on that: they grow the memory at the start, so that nothing is ever collected.
    fn pages_before_collecting(&self) -> i32 {
        let Outline { function_names, imports, memory, .. } = self.outline;
        let is_incremental = function_names.values().any(|name| name.starts_with("~lib/rt/itcms/"));
        let is_traced = imports.iter().any(|imported| imported.module == "rtrace");
        let maximum = self.memory.maximum.unwrap_or(1 << 16);
        let is_limited = maximum < MemoryLimits::USUAL_MAXIMUM || memory.is_some_and(|memory| memory.maximum.is_some());
        if is_incremental && !is_traced && !is_limited { (maximum / 2).cast_signed() } else { 0 }
    }

    /// Takes the place of `memory.size`.
    pub fn size(&self, code: &mut InstructionSink<'_>) {
        code.memory_size(0).global_get(self.global(AddedGlobal::SparePages)).i32_sub();
    }

    /// Takes the place of `memory.grow`: it keeps to the limit, notes a refusal and hands out spare pages first.
    fn grow(&self, code: &mut InstructionSink<'_>) {
        let (wanted, before, reused) = (0, 1, 2);
        let spare = self.global(AddedGlobal::SparePages);
        self.size(code);
        code.local_set(before);
        code.local_get(wanted).global_get(spare).local_get(wanted).global_get(spare).i32_lt_u().select();
        code.local_set(reused);

        self.set_fault(code, Fault::OutOfMemory);
        if let Some(maximum) = self.memory.maximum {
            code.local_get(before).i64_extend_i32_u().local_get(wanted).i64_extend_i32_u().i64_add();
            code.i64_const(maximum.into()).i64_gt_u().if_(BlockType::Empty).i32_const(-1).return_().end();
        }
        code.local_get(wanted).local_get(reused).i32_sub().memory_grow(0);
        code.i32_const(0).i32_lt_s().if_(BlockType::Empty).i32_const(-1).return_().end();
        code.i32_const(0).global_set(self.global(AddedGlobal::Fault));

        code.local_get(before).i32_const(PAGE_BITS).i32_shl().i32_const(0);
        code.local_get(reused).i32_const(PAGE_BITS).i32_shl().memory_fill(0);
        code.global_get(spare).local_get(reused).i32_sub().global_set(spare);
        code.local_get(before);
    }

    /// Follows the comparison of the guest's own stack check, whose abort would pass strings that do not exist.
    pub fn trap_on_stack_overflow(&self, code: &mut InstructionSink<'_>) {
        code.if_(BlockType::Empty);
        self.set_fault(code, Fault::StackOverflow);
        code.unreachable().end().i32_const(0);
    }

    /// Takes the place of the `memory.fill` that clears a frame of the shadow stack, for which engines call the host.
    pub fn clear_frame(&self, code: &mut InstructionSink<'_>, length: u32) {
        for offset in (0..length).step_by(8) {
            let place = MemArg { offset: offset.into(), align: 2, memory_index: 0 };
            code.global_get(self.stack_pointer());
            if length - offset >= 8 {
                code.i64_const(0).i64_store(place)
            } else {
                code.i32_const(0).i32_store(place)
            };
        }
    }

    pub fn burn_fuel_for_import(&self, code: &mut InstructionSink<'_>) {
        self.burn_fuel(code, IMPORT_FUEL);
    }

    /// Comes before a bulk memory operation, whose last operand is its length.
    pub fn burn_fuel_by_length(&self, code: &mut InstructionSink<'_>) {
        let (fuel, length) = (self.global(AddedGlobal::Fuel), self.global(AddedGlobal::Scratch));
        code.global_set(length).global_get(fuel).global_get(length).i32_const(BYTES_PER_FUEL_BITS).i32_shr_u();
        code.i32_sub().global_set(fuel).global_get(length);
    }

    pub fn check_deadline(&self, code: &mut InstructionSink<'_>) {
        let fuel = self.global(AddedGlobal::Fuel);
        self.burn_fuel(code, 1);
        // Unsigned, so that it is due as well when the collector has burnt far past zero.
        code.global_get(fuel).i32_const(FUEL).i32_gt_u().if_(BlockType::Empty);
        code.i32_const(FUEL).global_set(fuel).call(self.outline.imported_functions).end();
    }

    /// For the allocator, which no timeout may stop. Its fuel wraps around only if a damaged heap has sent it in circles.
    pub fn check_not_stuck(&self, code: &mut InstructionSink<'_>) {
        self.burn_fuel(code, 1);
        code.global_get(self.global(AddedGlobal::Fuel)).i32_const(FUEL).i32_gt_s().if_(BlockType::Empty);
        self.set_fault(code, Fault::StuckAllocator);
        code.unreachable().end();
    }

    fn burn_fuel(&self, code: &mut InstructionSink<'_>, amount: i32) {
        let fuel = self.global(AddedGlobal::Fuel);
        code.global_get(fuel).i32_const(amount).i32_sub().global_set(fuel);
    }

    fn set_fault(&self, code: &mut InstructionSink<'_>, fault: Fault) {
        code.i32_const(fault as i32).global_set(self.global(AddedGlobal::Fault));
    }
}
