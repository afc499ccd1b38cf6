//! The flags of a module's `OPTIONS_GHC` pragmas that decide what GHC specialises.

/// The default is `ghc -O2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GhcFlags {
    pub optimises: bool,
    pub specialises: bool,
    pub specialises_across_modules: bool,
    pub specialises_aggressively: bool,
    pub exposes_all_unfoldings: bool,
    pub omits_interface_pragmas: bool,
}

impl Default for GhcFlags {
    fn default() -> Self {
        GhcFlags {
            optimises: true,
            specialises: true,
            specialises_across_modules: true,
            specialises_aggressively: false,
            exposes_all_unfoldings: false,
            omits_interface_pragmas: false,
        }
    }
}

impl GhcFlags {
    /// A later option overrides an earlier one, and any other option is ignored.
    pub fn parse(options: &[String]) -> GhcFlags {
        let mut flags = GhcFlags::default();
        for option in options {
            if let Some(level) = option.strip_prefix("-O") {
                flags.optimises = level != "0";
            }
            let Some(name) = option.strip_prefix("-f") else { continue };
            let flag = match &*name.trim_prefix("no-").replace("specialize", "specialise") {
                "specialise" => &mut flags.specialises,
                "cross-module-specialise" => &mut flags.specialises_across_modules,
                "specialise-aggressively" => &mut flags.specialises_aggressively,
                "expose-all-unfoldings" | "expose-overloaded-unfoldings" => &mut flags.exposes_all_unfoldings,
                "omit-interface-pragmas" => &mut flags.omits_interface_pragmas,
                _ => continue,
            };
            *flag = !name.starts_with("no-");
        }
        flags
    }

    /// Whether importers see the module's unfoldings and rules.
    pub fn exports_unfoldings(self) -> bool {
        self.optimises && !self.omits_interface_pragmas
    }
}
