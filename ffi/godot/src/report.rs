//! Faults as Godot errors in a game, and as configuration warnings in the editor.

use std::borrow::Cow;
use std::fmt::Display;

use godot::classes::Engine;
use godot::prelude::*;

/// What the core refused, or what is wrong with a scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Core(footwork::Error),
    Scene(Cow<'static, str>),
}

pub type Outcome<T = ()> = Result<T, Fault>;

impl From<footwork::Error> for Fault {
    fn from(error: footwork::Error) -> Self {
        Self::Core(error)
    }
}

impl From<&'static str> for Fault {
    fn from(text: &'static str) -> Self {
        Self::Scene(text.into())
    }
}

impl From<String> for Fault {
    fn from(text: String) -> Self {
        Self::Scene(text.into())
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Core(error) => error.fmt(formatter),
            Self::Scene(text) => text.fmt(formatter),
        }
    }
}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Reports a failed call of the game's.
pub fn check<T>(node: &Node, outcome: Result<T, impl Display>) -> Option<T> {
    outcome.inspect_err(|fault| report(node, fault)).ok()
}

fn report(node: &Node, fault: &dyn Display) {
    match node.is_inside_tree() {
        true => godot_error!("Footwork: {}: {fault}", node.get_path()),
        false => godot_error!("Footwork: {}: {fault}", node.get_class()),
    }
}

/// For what is done in every frame: a fault is reported once, until it changes.
#[derive(Default)]
pub struct Reporter {
    last: Option<Fault>,
}

impl Reporter {
    pub fn check<T>(&mut self, node: &Node, outcome: Outcome<T>) -> Option<T> {
        match outcome {
            Ok(value) => {
                self.last = None;
                Some(value)
            }
            Err(fault) => {
                if self.last.as_ref() != Some(&fault) {
                    report(node, &fault);
                    self.last = Some(fault);
                }
                None
            }
        }
    }

    /// Has the editor ask for the node's warnings again, if they have changed.
    pub fn warn(&mut self, mut node: Gd<Node>, outcome: Outcome) {
        if self.last != outcome.clone().err() {
            self.last = outcome.err();
            node.call_deferred("update_configuration_warnings", &[]);
        }
    }

    /// For what runs in the editor too.
    pub fn conclude(&mut self, node: Gd<Node>, outcome: Outcome) {
        if is_editor() { self.warn(node, outcome) } else { _ = self.check(&node, outcome) }
    }

    pub fn last(&self) -> Outcome {
        self.last.clone().map_or(Ok(()), Err)
    }
}

pub fn warnings(outcome: Outcome) -> PackedStringArray {
    outcome.err().iter().map(|fault| GString::from(&fault.to_string())).collect()
}
