//! The language extensions that a module may name, and the set that is in effect for it.

use dictlab_source::Diagnostic;

use crate::ast::Ident;

/// The extensions that are on without a pragma. GHC 9.0 and later know each of them.
pub const ALWAYS_ON: &[&str] = &[
    "BangPatterns",
    "BinaryLiterals",
    "ConstrainedClassMethods",
    "ConstraintKinds",
    "DeriveDataTypeable",
    "DeriveFoldable",
    "DeriveFunctor",
    "DeriveGeneric",
    "DeriveTraversable",
    "DerivingStrategies",
    "EmptyCase",
    "EmptyDataDecls",
    "EmptyDataDeriving",
    "ExistentialQuantification",
    "ExplicitForAll",
    "ExplicitNamespaces",
    "FlexibleContexts",
    "FlexibleInstances",
    "FunctionalDependencies",
    "GADTSyntax",
    "GeneralizedNewtypeDeriving",
    "HexFloatLiterals",
    "ImportQualifiedPost",
    "InstanceSigs",
    "KindSignatures",
    "LambdaCase",
    "MultiParamTypeClasses",
    "MultiWayIf",
    "NamedFieldPuns",
    "NondecreasingIndentation",
    "NumericUnderscores",
    "PolyKinds",
    "PostfixOperators",
    "RankNTypes",
    "ScopedTypeVariables",
    "StandaloneDeriving",
    "StandaloneKindSignatures",
    "TupleSections",
    "TypeApplications",
    "TypeOperators",
    "TypeSynonymInstances",
    "UndecidableInstances",
];

/// Extensions that are on by default and change a program's meaning, so `NoX` disables them.
const ON_BY_DEFAULT: &[&str] =
    &["BangPatterns", "ImplicitPrelude", "MonomorphismRestriction", "ScopedTypeVariables", "StarIsType"];

/// Extensions that apply only to a module that names them, each with those that it implies.
const ON_REQUEST: &[(&str, &[&str])] = &[
    ("AllowAmbiguousTypes", &[]),
    ("BlockArguments", &[]),
    ("CPP", &[]),
    ("DataKinds", &[]),
    ("DefaultSignatures", &[]),
    ("DeriveAnyClass", &[]),
    ("DerivingVia", &[]),
    ("GADTs", &["MonoLocalBinds"]),
    ("GHC2021", &["BangPatterns", "ScopedTypeVariables"]),
    ("GHC2024", &["GHC2021", "DataKinds", "GADTs", "RoleAnnotations"]),
    ("Haskell2010", &[]),
    ("Haskell98", &["NPlusKPatterns"]),
    ("MagicHash", &[]),
    ("MonoLocalBinds", &[]),
    ("NPlusKPatterns", &[]),
    ("OverloadedStrings", &[]),
    ("OverlappingInstances", &[]),
    ("PackageImports", &[]),
    ("PatternSignatures", &["ScopedTypeVariables"]),
    ("PatternSynonyms", &[]),
    ("RecordWildCards", &[]),
    ("RoleAnnotations", &[]),
    ("Strict", &["StrictData"]),
    ("StrictData", &[]),
    ("TypeFamilies", &["MonoLocalBinds"]),
    ("TypeInType", &["DataKinds"]),
    ("UnicodeSyntax", &[]),
    ("ViewPatterns", &[]),
];

/// Naming these changes no result. A use of what the lab lacks is refused where it occurs.
const WITHOUT_EFFECT: &[&str] = &[
    "AutoDeriveTypeable",
    "CUSKs",
    "DatatypeContexts",
    "DeriveLift",
    "DisambiguateRecordFields",
    "DoAndIfThenElse",
    "ForeignFunctionInterface",
    "GeneralisedNewtypeDeriving",
    "LiberalTypeSynonyms",
    "MonadFailDesugaring",
    "NamedWildCards",
    "NullaryTypeClasses",
    "PatternGuards",
    "PolymorphicComponents",
    "Rank2Types",
    "RecordPuns",
    "RelaxedPolyRec",
    "Safe",
    "TraditionalRecordSyntax",
    "Trustworthy",
    "UndecidableSuperClasses",
    "Unsafe",
];

/// The extensions of a module, as its pragmas and the command line leave them.
#[derive(Clone, Debug, Default)]
pub struct Extensions {
    /// Each extension and whether it is enabled, in order. The last entry for a name decides.
    settings: Vec<(&'static str, bool)>,
}

impl Extensions {
    pub fn contains(&self, name: &str) -> bool {
        self.find_setting(name).unwrap_or_else(|| match name {
            "BangPatterns" | "ScopedTypeVariables" => {
                !self.contains("Haskell98") && !self.contains("Haskell2010")
            }
            _ => ON_BY_DEFAULT.contains(&name),
        })
    }

    /// Whether a pragma or an option sets `name`, and to what.
    pub fn find_setting(&self, name: &str) -> Option<bool> {
        self.settings.iter().rfind(|(known, _)| *known == name).map(|(_, is_enabled)| *is_enabled)
    }

    /// Applies `X` or `NoX`. Returns false if the extension is not supported.
    pub(crate) fn apply(&mut self, name: &str) -> bool {
        let find = |name: &str| list_supported().find(|known| *known == name);
        let (known, is_enabled) = match (find(name), name.strip_prefix("No").and_then(find)) {
            (Some(known), _) => (known, true),
            (None, Some(known)) => (known, false),
            (None, None) => return false,
        };
        self.settings.retain(|(other, _)| *other != known);
        self.settings.push((known, is_enabled));
        let implied = ON_REQUEST.iter().filter(|(other, _)| is_enabled && *other == known);
        implied.flat_map(|(_, implied)| *implied).all(|implied| self.apply(implied))
    }
}

fn list_supported() -> impl Iterator<Item = &'static str> {
    let requested = ON_REQUEST.iter().map(|(name, _)| name);
    requested.chain(ALWAYS_ON).chain(ON_BY_DEFAULT).chain(WITHOUT_EFFECT).copied()
}

/// Checks the name of an extension from the command line or a package description.
pub fn check_extension(name: &str) -> Result<(), Diagnostic> {
    if Extensions::default().apply(name) {
        return Ok(());
    }
    Err(refuse_extensions(&[Ident { name: name.into(), span: Default::default() }]))
}

/// One error for all the unsupported extensions of a file.
pub(crate) fn refuse_extensions(unsupported: &[Ident]) -> Diagnostic {
    let names: Vec<String> = unsupported.iter().map(|extension| format!("`{}`", extension.name)).collect();
    let mut error = Diagnostic::new(match &names[..] {
        [name] => format!("the extension {name} is not supported"),
        _ => format!("the extensions {} are not supported", names.join(", ")),
    });
    for Ident { name, span } in unsupported {
        if span.is_known() {
            error = error.at(*span, "");
        }
        if let Some(known) = list_supported().find(|known| known.eq_ignore_ascii_case(name)) {
            error = error.hint(format!("it is spelt `{known}`"));
        }
    }
    error.hint("if the module does not use it, remove it from the pragma").hint(PROFILE_HINT)
}

pub(crate) const PROFILE_HINT: &str =
    "`dictlab profile` builds with GHC, so it accepts any program that GHC does";
