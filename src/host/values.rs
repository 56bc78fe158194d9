//! The parts of values as the guest sends them, until one is wanted whole.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::results::Cause;
use crate::value::{Part, PartId, Shape, Type, Value};

/// The guest's name for a part. They count up through the life of an instance.
pub type ValueId = u32;

/// The most parts, and links between them, that may be held at once. Text counts one for every 16 characters.
/// `guest/assay/core/reflect.ts` knows it too.
const MAX_WEIGHT: usize = 8_000_000;
/// Below this many parts, old ones are kept: a getter may log while its own object is still being sent.
const TRIM_AT: usize = 10_000;

#[derive(Debug, thiserror::Error)]
#[error("a value is too large to show: the limit is {} parts", MAX_WEIGHT / 2)]
pub struct TooLarge;

#[derive(Default)]
pub struct Values {
    /// The id of the first part that is still held.
    first: ValueId,
    parts: Vec<Growing>,
    weight: usize,
    has_overflowed: bool,
    types: HashSet<Arc<Type>>,
}

struct Growing {
    part: Part,
    keys: Vec<ValueId>,
    values: Vec<ValueId>,
}

#[derive(Clone, Copy)]
pub enum Link {
    Key,
    Value,
}

impl Values {
    pub fn create(&mut self, ty: Type, address: u32, shape: Shape) -> ValueId {
        let id = self.next_id();
        let text = if let Shape::String(units) = &shape { units.len() / 16 } else { 0 };
        let ty = intern(&mut self.types, ty);
        self.parts.push(Growing { part: Part { ty, address, shape }, keys: Vec::new(), values: Vec::new() });
        self.add_weight(1 + text);
        id
    }

    pub fn next_id(&self) -> ValueId {
        self.first.wrapping_add(self.parts.len() as u32)
    }

    pub fn link(&mut self, parent: ValueId, link: Link, child: ValueId) -> Result<(), Cause> {
        self.check(child)?;
        self.check(parent)?;
        if let Some(parent) = self.parts.get_mut(parent.wrapping_sub(self.first) as usize) {
            match link {
                Link::Key => parent.keys.push(child),
                Link::Value => parent.values.push(child),
            }
        }
        self.add_weight(1);
        Ok(())
    }

    pub fn name_class(&mut self, object: ValueId, class: String) -> Result<(), Cause> {
        self.check(object)?;
        if let Some(Growing { part, .. }) = self.parts.get_mut(object.wrapping_sub(self.first) as usize) {
            part.ty = intern(&mut self.types, Type { class: Some(class), ..Type::clone(&part.ty) });
        }
        Ok(())
    }

    /// Refuses an id that was never given out.
    pub fn check(&self, id: ValueId) -> Result<ValueId, Cause> {
        if u64::from(id) < u64::from(self.first) + self.parts.len() as u64 {
            Ok(id)
        } else {
            Err(Cause::Misuse(format!("there is no reflected value with the id {}", id.cast_signed())))
        }
    }

    /// The part with everything that it reaches, unless some of that has been let go.
    pub fn copy(&self, root: ValueId) -> Option<Value> {
        let mut order = vec![root];
        let mut numbers = HashMap::from([(root, Value::ROOT)]);
        let mut parts = Vec::new();
        while let Some(&id) = order.get(parts.len()) {
            let Growing { part, keys, values } = self.get(id)?;
            let mut number = |id: ValueId| -> PartId {
                *numbers.entry(id).or_insert_with(|| {
                    order.push(id);
                    (order.len() - 1) as PartId
                })
            };
            let shape = match &part.shape {
                Shape::List(kind, _) => Shape::List(*kind, values.iter().copied().map(number).collect()),
                Shape::Record(kind, _) => {
                    let entries = self.without_redeclared(keys.iter().copied().zip(values.iter().copied()).collect());
                    Shape::Record(*kind, entries.into_iter().map(|(key, value)| (number(key), number(value))).collect())
                }
                other => other.clone(),
            };
            parts.push(Part { ty: Arc::clone(&part.ty), address: part.address, shape });
        }
        Some(Value::new(parts))
    }

    /// Whether parts were let go for lack of room, since it was last asked.
    pub fn take_overflow(&mut self) -> bool {
        std::mem::take(&mut self.has_overflowed)
    }

    pub fn trim(&mut self) {
        if self.weight > TRIM_AT {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.first = self.next_id();
        self.parts = Vec::new();
        self.weight = 0;
    }

    fn get(&self, id: ValueId) -> Option<&Growing> {
        self.parts.get(id.wrapping_sub(self.first) as usize)
    }

    /// A member that a subclass declares again appears once, at the subclass's position.
    fn without_redeclared(&self, mut entries: Vec<(ValueId, ValueId)>) -> Vec<(ValueId, ValueId)> {
        let mut names = HashSet::new();
        entries.reverse();
        entries.retain(|(key, _)| match self.get(*key).map(|key| &key.part.shape) {
            Some(Shape::String(name)) => names.insert(name),
            _ => true,
        });
        entries.reverse();
        entries
    }

    /// Too much is no error yet: an assertion that is about to fail must get to say so.
    fn add_weight(&mut self, weight: usize) {
        self.weight += weight;
        if self.weight > MAX_WEIGHT {
            self.has_overflowed = true;
            self.clear();
        }
    }
}

fn intern(types: &mut HashSet<Arc<Type>>, ty: Type) -> Arc<Type> {
    types.get(&ty).cloned().unwrap_or_else(|| {
        let ty = Arc::new(ty);
        types.insert(Arc::clone(&ty));
        ty
    })
}
