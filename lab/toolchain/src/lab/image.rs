//! A linked library as it lies in memory: its symbols, its instructions and where they come from.

use std::collections::{BTreeMap, HashMap};

use addr2line::gimli;
use dictlab_low::{Kind, Program, Role};
use dictlab_results::Place;
use dictlab_sampler::cannot;
use iced_x86::{Decoder, DecoderOptions, FlowControl, Instruction, Mnemonic, OpKind};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use super::{LabProgram, convert_role};
use crate::Error;

pub struct Symbol {
    pub name: String,
    pub address: u64,
    pub bytes: u64,
    /// The index of its function in Low. Data and the back end's stubs have none.
    pub function: Option<usize>,
    role: Role,
    /// Empty for data.
    code: Vec<u8>,
}

impl Symbol {
    pub fn decode_instructions(&self) -> Vec<Instruction> {
        Decoder::with_ip(64, &self.code, self.address, DecoderOptions::NONE).into_iter().collect()
    }
}

pub struct Image {
    /// By address.
    pub symbols: Vec<Symbol>,
    /// The origin of the instructions from each address on.
    origins: BTreeMap<u64, (Option<Place>, Kind)>,
}

type ReadError = Box<dyn std::error::Error>;

impl Image {
    pub fn read(program: &LabProgram) -> Result<Image, Error> {
        let path = program.link_library(None)?;
        let read = || -> Result<Image, ReadError> {
            let bytes = std::fs::read(&path)?;
            let file = object::File::parse(&*bytes)?;
            Ok(Image { symbols: read_symbols(&file, &program.built.program)?, origins: read_origins(&file)? })
        };
        Ok(read().map_err(cannot("read the built library"))?)
    }

    pub fn code_bytes(&self, role: Role) -> u64 {
        self.symbols.iter().filter(|symbol| symbol.role == role).map(|symbol| symbol.code.len() as u64).sum()
    }

    pub fn data_bytes(&self) -> u64 {
        let data = self
            .symbols
            .iter()
            .filter(|symbol| symbol.code.is_empty() && convert_role(symbol.role).is_some());
        data.map(|symbol| symbol.bytes).sum()
    }

    pub fn find_origin(&self, address: u64) -> (Option<Place>, Kind) {
        self.origins.range(..=address).next_back().map(|(_, origin)| origin.clone()).unwrap_or_default()
    }

    /// Whether the last instruction calls, or makes a tail call, through a register or memory.
    ///
    /// Built code reaches the runtime by direct calls, so the only other indirect branch is the jump of a `case`. Its
    /// origin is no call, and its target is a sum: a table's address plus an entry. Both are checked,
    /// because a call loses its origin when LLVM merges it with another.
    pub fn ends_in_indirect_call(&self, code: &[Instruction]) -> bool {
        let Some((last, before)) = code.split_last() else { return false };
        let is_table_jump = || {
            let writes_target = |earlier: &&Instruction| {
                earlier.op0_kind() == OpKind::Register && earlier.op0_register() == last.op0_register()
            };
            let source = before.iter().rev().find(writes_target);
            !matches!(self.find_origin(last.ip()).1, Kind::MethodCall | Kind::ClosureCall)
                && source.is_some_and(|source| matches!(source.mnemonic(), Mnemonic::Add | Mnemonic::Lea))
        };
        match last.flow_control() {
            FlowControl::IndirectCall => true,
            FlowControl::IndirectBranch => !is_table_jump(),
            _ => false,
        }
    }
}

fn read_symbols(file: &object::File, program: &Program) -> Result<Vec<Symbol>, ReadError> {
    let functions =
        program.functions.iter().enumerate().map(|(index, f)| (&*f.symbol, (f.role, Some(index))));
    let known: HashMap<_, _> =
        functions.chain(program.data.iter().map(|data| (&*data.symbol, (data.role, None)))).collect();
    // LLVM names a function's lookup table `switch.table.NAME`, and a clone of it `NAME.specialized.1`.
    let owner = |name: &str| {
        let name = name.strip_prefix("switch.table.").unwrap_or(name);
        let mut stems = std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0));
        stems.find_map(|stem| known.get(stem).copied()).unwrap_or((Role::Runtime, None))
    };
    let mut symbols = Vec::new();
    for symbol in file.symbols().filter(|symbol| symbol.size() > 0) {
        let (name, address, bytes) = (symbol.name()?, symbol.address(), symbol.size());
        let (role, function) = owner(name);
        let (function, code) = match symbol.section_index() {
            Some(section) if symbol.kind() == SymbolKind::Text => (
                function,
                file.section_by_index(section)?.data_range(address, bytes)?.unwrap_or_default().to_vec(),
            ),
            _ => (None, Vec::new()),
        };
        symbols.push(Symbol { name: name.into(), address, bytes, function, role, code });
    }
    symbols.sort_by_key(|symbol| symbol.address);
    symbols.dedup_by_key(|symbol| symbol.address);
    Ok(symbols)
}

/// The back end puts each instruction's `Kind` in the column of its DWARF line entry.
fn read_origins(file: &object::File) -> Result<BTreeMap<u64, (Option<Place>, Kind)>, ReadError> {
    let dwarf = gimli::Dwarf::load(|id| -> Result<_, ReadError> {
        let data = file.section_by_name(id.name()).map(|section| section.data()).transpose()?;
        Ok(gimli::EndianSlice::new(data.unwrap_or_default(), gimli::LittleEndian))
    })?;
    let context = addr2line::Context::from_dwarf(dwarf)?;
    let convert = |(address, _, location): (u64, u64, addr2line::Location)| {
        let source = location.file.filter(|&file| file != "<generated>").zip(location.line);
        let kind = location.column.and_then(Kind::from_repr).unwrap_or_default();
        (address, (source.map(|(file, line)| Place { file: file.into(), line }), kind))
    };
    Ok(context.find_location_range(0, u64::MAX)?.map(convert).collect())
}
