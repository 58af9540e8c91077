//! Recognizes runes.
//!
//! Upstream: `phases/scope.js`, `../utils.js`.

use sv_base::{Feature, Features};
use sv_syntax::js::{Js, JsNode, JsNodeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rune {
    State,
    StateRaw,
    StateDeep,
    StateEager,
    StateSnapshot,
    Derived,
    DerivedBy,
    DerivedDeep,
    DerivedDeepBy,
    Props,
    PropsId,
    Bindable,
    Effect,
    EffectPre,
    EffectTracking,
    EffectRoot,
    EffectPending,
    Inspect,
    InspectWith,
    InspectTrace,
    Host,
}

use Rune::*;

impl Rune {
    /// Returns the rune that `node` calls.
    #[inline]
    pub fn get_rune(node: Js) -> Option<Rune> {
        Self::from_callee(node.get_callee()?)
    }

    /// Returns the rune that `callee` names, unless a binding shadows it.
    pub fn from_callee(callee: Js) -> Option<Rune> {
        match callee.kind {
            JsNodeKind::Identifier(_) if callee.get_binding_id().is_none() => Self::from_name(callee.get_text()),
            JsNodeKind::Member { object, property: &JsNode { kind: JsNodeKind::IdentifierName(name), .. }, .. } => {
                match object.kind {
                    JsNodeKind::Call { callee, .. } => {
                        let is_inspect_call = callee.is_identifier() && Self::from_callee(callee) == Some(Inspect);
                        (name == "with" && is_inspect_call).then_some(InspectWith)
                    }
                    _ => Self::from_callee(object)?.get_member_rune(name),
                }
            }
            _ => None,
        }
    }

    #[inline]
    pub fn from_name(name: &str) -> Option<Rune> {
        Some(match name.as_bytes() {
            b"$state" => State,
            b"$derived" => Derived,
            b"$props" => Props,
            b"$bindable" => Bindable,
            b"$effect" => Effect,
            b"$inspect" => Inspect,
            b"$host" => Host,
            _ => return None,
        })
    }

    pub fn get_member_rune(self, name: &str) -> Option<Rune> {
        Some(match (self, name) {
            (State, "raw") => StateRaw,
            (State, "deep") => StateDeep,
            (State, "eager") => StateEager,
            (State, "snapshot") => StateSnapshot,
            (Derived, "by") => DerivedBy,
            (Derived, "deep") => DerivedDeep,
            (DerivedDeep, "by") => DerivedDeepBy,
            (Props, "id") => PropsId,
            (Effect, "pre") => EffectPre,
            (Effect, "tracking") => EffectTracking,
            (Effect, "root") => EffectRoot,
            (Effect, "pending") => EffectPending,
            (Inspect, "trace") => InspectTrace,
            _ => return None,
        })
    }

    pub fn as_str(self) -> &'static str {
        match self {
            State => "$state",
            StateRaw => "$state.raw",
            StateDeep => "$state.deep",
            StateEager => "$state.eager",
            StateSnapshot => "$state.snapshot",
            Derived => "$derived",
            DerivedBy => "$derived.by",
            DerivedDeep => "$derived.deep",
            DerivedDeepBy => "$derived.deep.by",
            Props => "$props",
            PropsId => "$props.id",
            Bindable => "$bindable",
            Effect => "$effect",
            EffectPre => "$effect.pre",
            EffectTracking => "$effect.tracking",
            EffectRoot => "$effect.root",
            EffectPending => "$effect.pending",
            Inspect => "$inspect",
            InspectWith => "$inspect().with",
            InspectTrace => "$inspect.trace",
            Host => "$host",
        }
    }

    /// Whether the release with these `features` has the rune.
    pub fn is_available(self, features: Features) -> bool {
        match self {
            StateDeep | DerivedDeep => features.contains(Feature::DEEP_RUNES),
            DerivedDeepBy => features.contains(Feature::DERIVED_DEEP_BY),
            _ => true,
        }
    }

    pub fn is_state(self) -> bool {
        matches!(self, State | StateRaw | StateDeep)
    }

    pub fn is_derived(self) -> bool {
        matches!(self, Derived | DerivedBy | DerivedDeep | DerivedDeepBy)
    }

    /// Whether the rune is a derived whose argument is a function.
    pub fn is_derived_by(self) -> bool {
        matches!(self, DerivedBy | DerivedDeepBy)
    }

    pub fn is_deep_derived(self) -> bool {
        matches!(self, DerivedDeep | DerivedDeepBy)
    }

    /// Whether the rune wraps object values in a deeply reactive proxy.
    pub fn is_proxied(self) -> bool {
        matches!(self, State | StateDeep) || self.is_deep_derived()
    }

    pub fn is_inspect(self) -> bool {
        matches!(self, Inspect | InspectWith)
    }
}
