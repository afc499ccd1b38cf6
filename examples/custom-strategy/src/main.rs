//! Adds a plugin and two strategies through the lab's public API, and measures the strategies beside
//! `mono` and `dict`. The arguments name the kernels.

mod no_partial;
mod small_copies;
mod tag_switch;

use dictlab::results::show;
use dictlab::{Lab, Plan, Strategy, StrategyId, Target};
use no_partial::NoPartial;
use small_copies::SmallCopies;
use std::error::Error;
use std::sync::Arc;
use tag_switch::TagSwitch;

fn main() -> Result<(), Box<dyn Error>> {
    let mut lab = Lab::start()?;
    lab.options.plugins.push(Arc::new(NoPartial));

    let strategies = vec![
        StrategyId::Mono.to_strategy(),
        StrategyId::Dict.to_strategy(),
        Strategy::new("small-copies", "copies small functions only", "a compiler with a size budget")
            .copying(SmallCopies { largest: 30 }),
        Strategy::new("tag-switch", "switches on the instance's number", "a whole-program compiler")
            .calling(TagSwitch),
    ];

    let targets = std::env::args().skip(1).map(|name| Target::find(&name)).collect::<Result<Vec<_>, _>>()?;
    if targets.is_empty() {
        return Err("name a kernel or a file, such as eight-types".into());
    }
    let results = lab.measure(&targets, &Plan { strategies, ..Plan::default() }, &|_| {})?;
    for row in &results.results {
        let time = show::time_interval(&row.time_ns);
        let size = show::or_missing(row.build.code_bytes, show::bytes);
        println!("{:16} {:14} {size:>10}  {time}", row.kernel, row.strategy);
    }
    for failure in &results.failures {
        println!("{} failed: {}", failure.kernel, failure.message);
    }
    Ok(())
}
