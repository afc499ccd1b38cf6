//! The style sheets and scripts that each page embeds.
//!
//! Note [Inline modules]
//! The scripts are ES modules that import each other as `#name`. `package.json` resolves those
//! specifiers for `tsc`. In a page, an import map resolves them to `data:` URLs, so the page stays one
//! file and needs no bundler.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

/// The common part of a page's `head`.
#[derive(Template)]
#[template(path = "head.html")]
pub struct PageAssets {
    styles: &'static [&'static str],
    /// Names and sources. The first is the entry point.
    modules: &'static [(&'static str, &'static str)],
}

macro_rules! page_assets {
    (styles: $($style:literal),+; modules: $($module:literal),+) => {
        PageAssets {
            styles: &[$(include_str!(concat!("../assets/", $style, ".css"))),+],
            modules: &[$(($module, include_str!(concat!("../assets/", $module, ".js")))),+],
        }
    };
}

pub const REPORT: PageAssets = page_assets! {
    styles: "common", "report", "code-view";
    modules: "report", "view-state", "tables", "code-view", "code-pane", "dom"
};

pub const SLIDES: PageAssets = page_assets! {
    styles: "common", "slides", "slide-modes";
    modules: "slides", "deck", "presenter", "dom"
};

impl PageAssets {
    /// See Note [Inline modules].
    fn build_import_map(&self) -> String {
        let imports = self.modules.iter().map(|(name, source)| {
            (
                format!("#{name}"),
                format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source)).into(),
            )
        });
        serde_json::json!({ "imports": serde_json::Map::from_iter(imports) }).to_string()
    }
}
