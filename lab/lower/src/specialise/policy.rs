//! Which specialisations the specialiser makes.

use crate::value_types::value_words;
use dictlab_core::*;

/// A call of a polymorphic function that could go to a specialisation.
pub struct Candidate<'a> {
    /// `None` for a local function.
    pub callee: Option<&'a Definition>,
    /// The module that is being compiled: for a call inside a specialisation, the one that asked for the
    /// specialisation.
    pub module: Name,
    pub is_overloaded: bool,
    /// Whether an overloaded top-level function calls itself, perhaps through others.
    /// This and the next two fields are set only if the policy compiles modules apart.
    pub is_recursive: bool,
    /// An estimate of the size of the code that the callee's module exports for it.
    pub unfolding_size: usize,
    /// Whether it is given known instances, but each at a type with variables, as `Num (Money currency)`.
    pub has_only_open_dictionaries: bool,
    /// The `OPTIONS_GHC` flags of `module`.
    pub caller_flags: GhcFlags,
    pub callee_flags: GhcFlags,
}

impl Candidate<'_> {
    /// A call of a local function.
    pub(super) fn new(module: Name, is_overloaded: bool, flags: GhcFlags) -> Self {
        Candidate {
            callee: None,
            module,
            is_overloaded,
            is_recursive: false,
            unfolding_size: 0,
            has_only_open_dictionaries: false,
            caller_flags: flags,
            callee_flags: flags,
        }
    }
}

pub enum Decision {
    Copy,
    /// The call goes to the generic code, unless a pragma covers it. The reason is reported.
    Keep(String),
    /// A specialisation for the types alone, which still takes the dictionaries: for a profile by type.
    Split,
}

pub trait Policy: Send + Sync {
    /// By default everything is specialised but the likes of `error`, whose only type is that of a result
    /// which never comes.
    fn decide(&self, candidate: &Candidate) -> Decision {
        let never_returns = |callee: &Definition| match callee.ty.spelled_out() {
            (params, result) if let [Err(var), Ok(param)] = params[..] => {
                *result == Type::var(var) && param.is_closed()
            }
            _ => false,
        };
        if candidate.callee.is_some_and(never_returns) {
            Decision::Keep(String::new())
        } else {
            Decision::Copy
        }
    }

    /// Whether all types like this one share a specialisation, in which it stays a variable.
    fn shares(&self, _declarations: &Declarations, _ty: &Type) -> bool {
        false
    }

    /// Whether SPECIALIZE pragmas make specialisations and rules, and exported generic code counts as code.
    fn compiles_modules_apart(&self) -> bool {
        false
    }

    /// Whether a method call that a specialisation makes direct is still never inlined.
    fn calls_out_of_line(&self) -> bool {
        false
    }
}

/// A specialisation for each type used.
pub struct Everything {
    pub calls_out_of_line: bool,
}

impl Policy for Everything {
    fn calls_out_of_line(&self) -> bool {
        self.calls_out_of_line
    }
}

/// See Note [Out-of-line calls].
pub struct InlineFunctions;

impl Policy for InlineFunctions {
    fn decide(&self, candidate: &Candidate) -> Decision {
        match candidate.callee.map(|callee| callee.inline) {
            Some(Inline::Always | Inline::Branch) if candidate.is_overloaded => Decision::Copy,
            _ => Decision::Keep(String::new()),
        }
    }
}

/// .NET's rule: a specialisation for each value type, and one for all reference types.
pub struct ValueTypes;

impl Policy for ValueTypes {
    fn shares(&self, declarations: &Declarations, ty: &Type) -> bool {
        value_words(declarations, ty).is_none()
    }
}
