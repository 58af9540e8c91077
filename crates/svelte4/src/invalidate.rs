//! Builds the code that notifies the observers of a top-level variable after a write.
//!
//! A notification has two independent steps. The new value is first published on the variable's `Channel`. If that
//! value is a store, the component then moves its subscription to it.
//!
//! Upstream (Svelte 4): `compile/render_dom/invalidate.js`, `utils/nodes_match.js`.

use sv_quote::js;
use sv_syntax::js::{AssignmentOperator, Js, JsNodeKind};

use crate::names::{Name, NameSet, get_store_name};
use crate::{Component, VariableFlags};

/// When a write runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExecutionPhase {
    /// Before the context exists, which on the server is always. Only stores observe the write.
    Initialization,
    Update,
}

/// The destination of a variable's new value.
#[derive(Clone, Copy)]
enum Channel<'a> {
    /// The variable is `$store`, and the value goes to this store.
    Store(&'a str),
    /// The value goes to `ctx` through `$$invalidate`, which schedules an update.
    Context,
    None,
}

/// The flags of a variable that the template, a `$:` statement or the parent component reads.
const OBSERVED: VariableFlags =
    VariableFlags::REFERENCED.union(VariableFlags::REACTIVE_DEPENDENCY).union(VariableFlags::EXPORTED);
/// The flags of a variable that does not belong to an instance.
const SHARED: VariableFlags = VariableFlags::HOISTABLE.union(VariableFlags::GLOBAL).union(VariableFlags::MODULE);

/// The left side of an assignment, or the argument of an update expression.
pub fn get_assignment_target<'a>(node: Js<'a>) -> Option<Js<'a>> {
    match node.kind {
        JsNodeKind::Assignment { left: target, .. } | JsNodeKind::Update { argument: target, .. } => Some(target),
        _ => None,
    }
}

/// The identifiers that a write to `target` reassigns or mutates.
pub fn get_assigned_variables<'a>(target: Js<'a>) -> impl Iterator<Item = Js<'a>> {
    target.unwrap_pattern().into_iter().filter_map(|target| target.get_root_identifier())
}

impl<'a> Component<'a> {
    /// Wraps `assignment`, which writes to `names`, in their notifications. During initialization, the result for
    /// several variables is a list of expressions.
    pub(crate) fn invalidate_assignment(
        &mut self,
        assignment: Js<'a>,
        names: &[Name],
        phase: ExecutionPhase,
    ) -> Js<'a> {
        let observed_names: NameSet = names.iter().copied().filter(|&name| self.has_observers(name)).collect();
        self.has_reactive_assignments |= !observed_names.is_empty();
        match *observed_names {
            [] => assignment,
            // `a = a` has no effect except its notification.
            [name] if is_self_assignment(assignment) => {
                self.invalidate_variable(name, None, phase).unwrap_or(assignment)
            }
            [name, ref other_names @ ..] => {
                let notifications: Vec<_> = other_names
                    .iter()
                    .filter_map(|&other_name| self.invalidate_variable(other_name, None, phase))
                    .collect();
                self.publish_assignment(name, assignment, &notifications, phase)
            }
        }
    }

    /// Builds the notification for `name`. `value` is the expression that writes and returns its new value, or `None`
    /// if the write has already happened. Returns `None` if there is nothing to evaluate.
    pub(crate) fn invalidate_variable(
        &mut self,
        name: Name,
        value: Option<Js<'a>>,
        phase: ExecutionPhase,
    ) -> Option<Js<'a>> {
        let channel = self.get_channel(name, phase);
        let new_value = value.unwrap_or_else(|| self.b.id(self.get_text(name)));
        let flags = self.get_flags(name);
        if flags.contains(VariableFlags::SUBSCRIBABLE) && flags.is_replaceable() {
            let store = self.publish_value(channel, name, new_value);
            return Some(self.build_resubscription(name, store));
        }
        match channel {
            Channel::None => value,
            Channel::Context if !self.can_be_in_context(name) => Some(new_value),
            Channel::Context if value.is_none() => self.publish_mutation(name),
            Channel::Context | Channel::Store(_) => Some(self.publish_value(channel, name, new_value)),
        }
    }

    fn get_channel(&self, name: Name, phase: ExecutionPhase) -> Channel<'a> {
        match get_store_name(self.get_text(name)) {
            Some(store) => Channel::Store(store),
            None if phase == ExecutionPhase::Update => Channel::Context,
            None => Channel::None,
        }
    }

    /// Whether an assignment to `name` in user code needs a notification.
    fn has_observers(&self, name: Name) -> bool {
        let flags = self.get_flags(name);
        let is_injected = flags.contains(VariableFlags::KNOWN) && self.get_text(name).starts_with('$');
        !flags.intersects(SHARED) && (flags.intersects(OBSERVED | VariableFlags::SUBSCRIBABLE) || is_injected)
    }

    /// A name without a variable is generated, and is in the context.
    fn can_be_in_context(&self, name: Name) -> bool {
        let flags = self.get_flags(name);
        !flags.contains(VariableFlags::MODULE)
            && (flags.is_empty() || flags.intersects(OBSERVED) || self.get_text(name).starts_with("$$"))
    }

    fn publish_value(&mut self, channel: Channel<'a>, name: Name, value: Js<'a>) -> Js<'a> {
        let b = self.b;
        match channel {
            Channel::Store(store) => js!(b, "%store.set(%value)"),
            Channel::Context => js!(b, "$$invalidate(%{self.get_context_index(name)}, %value)"),
            Channel::None => value,
        }
    }

    /// Publishes `name` after `assignment`, and evaluates the `notifications` of its other targets. The runtime helpers
    /// return the value of `assignment`.
    fn publish_assignment(
        &mut self,
        name: Name,
        assignment: Js<'a>,
        notifications: &[Js<'a>],
        phase: ExecutionPhase,
    ) -> Js<'a> {
        let b = self.b;
        let variable = self.get_text(name);
        let published = match self.get_channel(name, phase) {
            Channel::Store(store) => js!(b, "@set_store_value(%store, %assignment, %variable, %notifications)"),
            Channel::Context if notifications.is_empty() && is_result_new_value(assignment) => {
                self.publish_value(Channel::Context, name, assignment)
            }
            Channel::Context => {
                js!(b, "$$invalidate(%{self.get_context_index(name)}, %assignment, %variable, %notifications)")
            }
            Channel::None if notifications.is_empty() => assignment,
            Channel::None => b.node_list(&[&[assignment], notifications].concat()),
        };
        if self.get_flags(name).contains(VariableFlags::SUBSCRIBABLE | VariableFlags::REASSIGNED) {
            self.build_resubscription(name, published)
        } else {
            published
        }
    }

    /// Publishes `name` and each variable from which `$:` statements derive it, because they can share the mutated
    /// object.
    fn publish_mutation(&mut self, name: Name) -> Option<Js<'a>> {
        let b = self.b;
        let mut sequence = None;
        for &source in self.get_transitive_dependencies(name).iter() {
            if self.is_context_member(source) {
                let call = self.publish_value(Channel::Context, source, b.id(self.get_text(source)));
                sequence = Some(sequence.map_or(call, |previous| b.sequence(&[previous, call])));
            }
        }
        sequence
    }

    /// `name` and its dependencies through `$:` statements, in breadth-first order.
    fn get_transitive_dependencies(&self, name: Name) -> NameSet {
        let mut names = NameSet::from_iter([name]);
        let mut next_index = 0;
        while let Some(assignee) = names.get(next_index) {
            for &index in self.scripts.declarations_by_assignee.get(assignee).into_iter().flatten() {
                names.insert_names(&self.scripts.reactive_declarations[index].dependencies);
            }
            next_index += 1;
        }
        names
    }

    fn build_resubscription(&self, name: Name, store: Js<'a>) -> Js<'a> {
        let subscribe = self.get_subscribe_name(self.get_text(name));
        js!(self.b, "%subscribe(%store)")
    }

    /// The name of the function that subscribes to the current value of the variable `store`.
    pub(crate) fn get_subscribe_name(&self, store: &str) -> &'a str {
        self.b.concat_strs(["$$subscribe_", store])
    }

    pub(crate) fn get_unsubscribe_name(&self, store: &str) -> &'a str {
        self.b.concat_strs(["$$unsubscribe_", store])
    }
}

/// Whether `assignment` evaluates to the new value of its variable, unlike `a.b = c` and `a++`.
fn is_result_new_value(assignment: Js) -> bool {
    match assignment.kind {
        JsNodeKind::Assignment { left: target, .. } | JsNodeKind::Update { prefix: true, argument: target, .. } => {
            target.is_identifier()
        }
        _ => false,
    }
}

fn is_self_assignment(node: Js) -> bool {
    let JsNodeKind::Assignment { operator: AssignmentOperator::Assign, left, right } = node.kind else { return false };
    is_same_reference(left, right)
}

/// Whether `first` and `second` have the same structure, as the two sides of `a.b[i + 1] = a.b[i + 1]` do.
fn is_same_reference<'a>(first: Js<'a>, second: Js<'a>) -> bool {
    match (&first.kind, &second.kind) {
        (JsNodeKind::Identifier(_), JsNodeKind::Identifier(_)) => first.get_text() == second.get_text(),
        (JsNodeKind::This, JsNodeKind::This) => true,
        (
            JsNodeKind::Member { object, property, computed, .. },
            JsNodeKind::Member { object: other_object, property: other_property, computed: other_computed, .. },
        ) => {
            computed == other_computed
                && is_same_reference(object, other_object)
                && is_same_reference(property, other_property)
        }
        (
            JsNodeKind::Binary { left, right, operator },
            JsNodeKind::Binary { left: other_left, right: other_right, operator: other_operator },
        ) => operator == other_operator && is_same_reference(left, other_left) && is_same_reference(right, other_right),
        (first_kind, second_kind) => {
            std::mem::discriminant(first_kind) == std::mem::discriminant(second_kind)
                && first.to_literal_string().is_some_and(|text| Some(text) == second.to_literal_string())
        }
    }
}
