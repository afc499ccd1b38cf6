//! Options that several commands share.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dictlab::{
    Deriving, Error, Evaluation, GhcOptions, Lab, Limits, OptLevel, Options, ProgramInput, StandardInput,
    Strategy, StrategyId, Target,
};
use strum::VariantNames;

#[derive(Args)]
#[command(next_help_heading = "The program's input")]
pub struct Input {
    /// The program's standard input [default: what is piped in]
    #[arg(long, value_name = "FILE")]
    pub stdin: Option<PathBuf>,
    /// The program's own arguments
    #[arg(last = true)]
    pub args: Vec<String>,
}

impl Input {
    pub fn to_program_input(&self) -> ProgramInput {
        let file = self.stdin.clone().filter(|path| path.as_os_str() != "-");
        ProgramInput::new(file.map_or(StandardInput::Piped, StandardInput::File), self.args.clone())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Compiling and running")]
pub struct Compile {
    /// LLVM's level of optimisation; s is for size [default: 2]
    #[arg(long, value_name = "LEVEL", value_parser = create_enum_parser::<OptLevel>())]
    pub opt: Option<OptLevel>,
    /// The processor to build for [default: x86-64-v2]
    #[arg(long, value_name = "NAME")]
    cpu: Option<String>,
    /// Let LLVM look into dictionaries and inline overloaded functions
    #[arg(long)]
    lto: bool,
    /// Evaluate lazily, as Haskell does [default, unless kernel.toml has `lazy = false`]
    #[arg(long)]
    lazy: bool,
    /// Evaluate call-by-value
    #[arg(long, conflicts_with = "lazy")]
    strict: bool,
    /// Also search these directories for imported modules
    #[arg(short = 'i', value_name = "DIR:DIR", value_delimiter = ':')]
    source_directories: Vec<PathBuf>,
    /// Enable a language extension in every module
    #[arg(short = 'X', value_name = "EXTENSION")]
    extensions: Vec<String>,
    /// The executable or benchmark of a cabal package, where there are several
    #[arg(long, value_name = "NAME")]
    pub component: Option<String>,
    /// The GHC to use [default: a project's with-compiler, or else `ghc`]
    #[arg(long, value_name = "PATH")]
    pub with_ghc: Option<PathBuf>,
    /// Pass an option to `cabal build`, such as --cabal-option=--offline
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    cabal_option: Vec<String>,
    /// Accept Haskell 98, where Num includes Eq and Show
    #[arg(long)]
    haskell98: bool,
    /// How instances are derived
    #[arg(long, value_name = "MODE", default_value = "inline", value_parser = create_enum_parser::<Deriving>())]
    deriving: Deriving,
    /// Add a SPECIALIZE pragma without editing the file
    #[arg(long, value_name = "NAME :: TYPE")]
    specialize: Vec<String>,
    /// Enable one of those that `dictlab plugins` lists; NAME:OPTION,OPTION turns on its options
    #[arg(long, value_name = "NAME")]
    plugin: Vec<String>,
    /// The most heap that the program may use, such as 512M
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_heap_size)]
    max_heap: usize,
    /// The longest that one call or run may take [default: 30 when measuring, and no limit for `run`]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<f64>,
    #[arg(long, hide = true)]
    gc_stress: bool,
    #[arg(long, hide = true)]
    check_core: bool,
}

impl Compile {
    pub fn to_options(&self) -> Result<Options, Error> {
        Ok(Options {
            opt: self.opt.unwrap_or_default(),
            cpu: self.cpu.clone(),
            lto: self.lto,
            evaluation: self.lazy.then_some(Evaluation::Lazy).or(self.strict.then_some(Evaluation::Strict)),
            haskell98: self.haskell98,
            deriving: self.deriving,
            specialize: self.specialize.clone(),
            plugins: self.plugin.iter().map(|spec| dictlab::plugin_named(spec)).collect::<Result<_, _>>()?,
            check_core: self.check_core,
            source_directories: self.source_directories.clone(),
            extensions: self.extensions.clone(),
        })
    }

    pub fn find_target(&self, name: &str) -> Result<Target, Error> {
        Ok(Target::find_component(name, self.component.as_deref())?)
    }

    pub fn create_lab(&self, input: &Input) -> Result<Lab, Error> {
        let mut lab = Lab::start()?;
        let timeout = self.timeout.map(Duration::from_secs_f64);
        lab.options = self.to_options()?;
        lab.limits = Limits { heap: self.max_heap, timeout, gc_stress: self.gc_stress };
        lab.input = input.to_program_input();
        lab.ghc = GhcOptions { compiler: self.with_ghc.clone(), cabal_options: self.cabal_option.clone() };
        Ok(lab)
    }
}

/// An enum whose values errors, help and completions list.
pub fn create_enum_parser<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub fn parse_strategy(name: &str) -> Result<Strategy, String> {
    Strategy::named(name).ok_or_else(|| {
        let names = StrategyId::PRESETS.map(StrategyId::name);
        format!("there is no strategy `{name}`; choose from {}", names.join(", "))
    })
}

fn parse_heap_size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let bytes = bytes.filter(|bytes| (1 << 20..=1 << 40).contains(bytes));
    bytes.map(|bytes| bytes as usize).ok_or("give a size from 1M to 1T, such as 512M or 4G")
}

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= 1e7);
    seconds.ok_or("give a number of seconds above 0 and up to 10000000")
}

pub fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent
        .filter(|percent| (0.0..f64::INFINITY).contains(percent))
        .ok_or("give a percentage of 0 or more, such as 5")
}
