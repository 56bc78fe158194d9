//! What a node's callbacks have declared, sorted by whom it belongs to.

use std::collections::HashMap;

use super::filter::Matched;
use crate::host::{Callback, Declaration, Declared, Observed};
use crate::results::{Amendment, Failure, HookKind, Mode, Node, Phase, Skip, Status};

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub children: Vec<Child>,
    hooks: Vec<(HookKind, Callback)>,
    /// Changes to nodes that were declared elsewhere, by id. 0 is the node itself.
    pub amendments: Vec<(u32, Amendment)>,
    has_only: bool,
    /// Whether a child has the `.only` of the globals.
    pub has_focus: bool,
}

#[derive(Clone, Debug)]
pub struct Child {
    pub declared: Declared,
    /// What was declared for it from outside, before its own body ran, as a suite builder does.
    given: Vec<Declaration>,
}

impl Body {
    pub fn add(&mut self, declarations: Vec<Declaration>) {
        // For the id of each new node, the child that it is or that it is below.
        let mut homes = HashMap::new();
        for declaration in declarations {
            let addressee = match &declaration {
                Declaration::Node(declared) => declared.parent,
                Declaration::Hook { owner: id, .. } | Declaration::Amendment(id, _) => *id,
            };
            let home = homes.get(&addressee).copied();
            if let Declaration::Node(declared) = &declaration
                && declared.is_isolated()
            {
                homes.insert(declared.traits.id, home.unwrap_or(self.children.len()));
            }
            match (declaration, home.map(|home| &mut self.children[home])) {
                (Declaration::Amendment(id, amendment), Some(child)) if child.declared.traits.id == id => {
                    child.declared.traits.amend(amendment);
                }
                (declaration, Some(child)) => child.given.push(declaration),
                (Declaration::Amendment(id, amendment), None) => self.amendments.push((id, amendment)),
                (Declaration::Hook { kind, callback, .. }, None) => self.hooks.push((kind, callback)),
                (Declaration::Node(declared), None) => {
                    self.has_only |= declared.traits.only;
                    self.has_focus |= declared.focus.is_some();
                    self.children.push(Child { declared, given: Vec::new() });
                }
            }
        }
    }

    /// Takes in what a callback declared, gives `node` what it printed and recorded, and returns how it failed.
    pub fn absorb(&mut self, node: &mut Node, observed: Observed, phase: Phase) -> Option<Failure> {
        self.add(observed.declarations);
        node.output.extend(observed.output);
        for mut snapshot in observed.snapshots {
            snapshot.phase = phase;
            node.snapshots.push(snapshot);
        }
        observed.failure.map(|failure| Failure { phase, ..failure })
    }

    pub fn hooks(&self, kind: HookKind) -> impl Iterator<Item = Callback> {
        self.hooks.iter().filter(move |(its_kind, _)| *its_kind == kind).map(|(_, hook)| *hook)
    }

    /// Why one of its children is not to run, if it is not. `all_only` makes every child count as `only`.
    pub fn reason_to_skip(&self, child: &Declared, matched: Matched, all_only: bool) -> Option<Skip> {
        if self.has_only && !child.traits.only && !all_only {
            Some(Skip::Unfocused)
        } else if !matched.admits(child.kind) {
            Some(Skip::Filtered)
        } else {
            (child.traits.mode == Mode::Skip).then_some(Skip::Asked)
        }
    }
}

impl Child {
    /// Its body as it stands before its own callback has run.
    pub fn body(&self) -> Body {
        let mut body = Body::default();
        body.add(self.given.clone());
        body
    }

    pub fn node(&self, status: Status) -> Node {
        let Declared { kind, name, negated, traits, .. } = &self.declared;
        Node { negated: *negated, traits: traits.clone(), ..Node::new(*kind, name.clone(), status) }
    }

    /// The result when its body does not run. The children that it was given share its fate.
    pub fn left_out(&self, status: Status) -> Node {
        let children = self.body().children.iter().map(|child| child.node(status.clone())).collect();
        Node { children, ..self.node(status) }
    }
}
