//! The registry of the bundled plugins.

use crate::div_by_zero::DivByZero;
use crate::error::Error;
use crate::plugin::Plugin;
use std::sync::Arc;

/// The plugins that come with the lab.
pub fn plugins() -> Vec<Arc<dyn Plugin>> {
    vec![Arc::new(DivByZero::default())]
}

/// Finds a bundled plugin from `NAME` or `NAME:OPTION,OPTION`.
pub fn plugin_named(spec: &str) -> Result<Arc<dyn Plugin>, Error> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    let plugin = plugins().into_iter().find(|plugin| plugin.name() == name);
    let plugin = plugin
        .ok_or_else(|| Error::Usage(format!("no plugin is named `{name}`; `dictlab plugins` lists them")))?;
    let on: Vec<&str> = options.split(',').filter(|option| !option.is_empty()).collect();
    if let Some(unknown) =
        on.iter().find(|given| plugin.options().iter().all(|option| option.name != **given))
    {
        return Err(Error::Usage(format!(
            "the plugin `{name}` has no option `{unknown}`; `dictlab plugins` lists them"
        )));
    }
    Ok(plugin.with_options(&on).unwrap_or(plugin))
}
