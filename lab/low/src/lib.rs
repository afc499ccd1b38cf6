//! Low, the first-order language that every strategy lowers to.
//!
//! A function is a graph of blocks with parameters, in SSA form. Closures, dictionaries, boxes and
//! constructors have all become loads, stores and allocations of words: see Note [Words].

mod legend;
mod print;
mod verify;
mod walk;

pub use dictlab_abi::Service;
pub use dictlab_source::{Name, Span};
pub use print::Line;
pub use verify::{get_service_types, verify_program};

macro_rules! ids {
    ($($name:ident)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )+};
}

ids!(FunctionId DataId BlockId ValueId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Word,
    Double,
    Float,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub functions: Vec<Function>,
    pub data: Vec<Data>,
    /// The size of the area at `Operand::Roots`, which holds top-level constants. It starts zeroed,
    /// the collector scans it every time, and zeroing it makes the program forget its constants.
    pub root_words: u32,
    /// In an instrumented build, what each word of the area at `Operand::Counters` counts.
    pub counters: Vec<Counter>,
    /// `() -> ()`.
    pub main: Option<FunctionId>,
    /// `(word) -> word`.
    pub kernel: Option<FunctionId>,
    /// `(word) -> ()`: prints what `kernel` returned.
    pub print: Option<FunctionId>,
    /// For each top-level constant, the function that evaluates it and the index of its first root.
    pub constants: Vec<(FunctionId, usize)>,
    pub selectors: Vec<Selector>,
    /// The code that the collector gives a selector thunk whose field is itself a thunk.
    pub indirection: Option<FunctionId>,
}

/// The code of a thunk that only selects a field: see Note [Selector thunks].
#[derive(Clone, Debug)]
pub struct Selector {
    pub code: FunctionId,
    pub steps: Vec<dictlab_abi::SelectorStep>,
}

#[derive(Clone, Debug)]
pub struct Counter {
    pub function: FunctionId,
    pub origin: Origin,
}

/// Why a function or a datum is in the program, which decides how its bytes are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Reachable from what is measured, and written in the user's modules.
    Kernel,
    /// Reachable from what is measured, and written in the library.
    Library,
    /// Kept only by a dictionary slot that nothing selects.
    Unselected,
    /// Part of the run-time system, though generated: generic application, the cache of boxes.
    Runtime,
    /// Reached only from printing the kernel's result. It gets the cheapest pipeline.
    Printing,
}

/// What LLVM may do with a function at its call sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Free,
    Never,
    /// Never inlined, never cloned, and compiled with no knowledge of its callers' arguments.
    Opaque,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Unique among functions and data, and readable: `Factorial.factorial@Int`. Any Unicode.
    pub symbol: String,
    /// The Haskell definition that it comes from: `Factorial.factorial`.
    pub source_name: Name,
    /// The types that it is specialised for, if any.
    pub types: Vec<String>,
    pub span: Span,
    pub role: Role,
    pub inlining: Inlining,
    pub results: Vec<Ty>,
    /// The type of each `ValueId`.
    pub values: Vec<Ty>,
    /// The first is the entry: its parameters are the function's, and nothing jumps to it. The rest
    /// are in no particular order, and some may be unreachable.
    pub blocks: Vec<Block>,
}

/// A static, read-only, 8-aligned object.
#[derive(Clone, Debug)]
pub struct Data {
    pub symbol: String,
    pub role: Role,
    /// Any operand but a `Value`.
    pub words: Vec<Operand>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub params: Vec<ValueId>,
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    /// Seldom run: a slow path or a failure.
    pub cold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Value(ValueId),
    Word(i64),
    /// The bits.
    Double(u64),
    Float(u32),
    /// A function's address.
    Function(FunctionId),
    /// A datum's address plus a number of bytes.
    Data(DataId, i32),
    Roots,
    Counters,
}

/// The Haskell that an instruction comes from, and what it is there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    pub span: Span,
    pub kind: Kind,
}

/// It reaches the object as the column of a DWARF line entry.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, strum::FromRepr, strum::Display,
)]
#[strum(serialize_all = "kebab-case")]
#[repr(u32)]
pub enum Kind {
    #[default]
    Plain,
    /// A call through a dictionary.
    MethodCall,
    /// A call of an unknown function.
    ClosureCall,
    DictionaryLoad,
    DictionaryBuild,
    /// A box that is allocated.
    Box,
    /// A box that is taken from the cache of small values.
    CachedBox,
    Unbox,
    /// A constructor or a closure.
    Allocation,
    /// A thunk that is allocated.
    #[strum(serialize = "thunk")]
    Cell,
    /// A structural call that finds its method in the call site's cache.
    CacheHit,
    CacheMiss,
    /// The start of a function. Only a counter has this kind.
    Entry,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub results: Vec<ValueId>,
    pub op: Op,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Op {
    Unary(Unary, Operand),
    Binary(Binary, Operand, Operand),
    /// Two results: the wrapped signed result, and 1 if it overflowed. Only `Add`, `Sub` and `Mul`.
    Checked(Binary, Operand, Operand),
    /// The second operand if the first is not zero, else the third.
    Select(Operand, Operand, Operand),
    /// Reads a value of the result's type at an address plus a number of bytes.
    Load(Operand, i32),
    /// Fills a new object, a hole, a root or a counter: no barrier.
    Store {
        address: Operand,
        offset: i32,
        value: Operand,
    },
    /// Writes a word into a heap object that may be old, through the collector's barrier.
    Update {
        address: Operand,
        offset: i32,
        value: Operand,
    },
    /// A new object of one or more fields, a word each whatever their type. The result is its address
    /// plus `tag`.
    Allocate {
        fields: Vec<Operand>,
        tag: u8,
    },
    /// The address of this many words in the function's own frame, the same each time that it runs.
    Local(u32),
    Call(Call),
    Service(Service, Vec<Operand>),
}

#[derive(Clone, Debug)]
pub struct Call {
    /// `Operand::Function` makes a direct call. All functions share one convention, so an indirect
    /// call's signature is that of its arguments and results.
    pub callee: Operand,
    pub args: Vec<Operand>,
}

/// How a block ends.
#[derive(Clone, Debug)]
pub enum Exit {
    Jump(BlockId, Vec<Operand>),
    /// To the first block if the word is not zero. Neither block has parameters.
    Branch(Operand, BlockId, BlockId),
    /// No block has parameters.
    Switch {
        value: Operand,
        cases: Vec<(i64, BlockId)>,
        default: BlockId,
    },
    Return(Vec<Operand>),
    /// Runs in constant stack. The callee has this function's results.
    TailCall(Call, Origin),
    Unreachable,
}

/// The types of operand and result choose the variant of each operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Unary {
    // On words. Both counts of zeros give 64 for 0.
    PopCount,
    LeadingZeros,
    TrailingZeros,
    // On doubles and floats.
    Negate,
    Abs,
    Sqrt,
    Floor,
    Ceiling,
    RoundEven,
    Truncate,
    /// Keeps the number: signed word to double, double to signed word (in range), double to float
    /// and back.
    Convert,
    /// Keeps the bits: word to double or float, and back. A float is the low half, zero-extended.
    Reinterpret,
}

/// Words wrap, and are signed unless the name says otherwise. A comparison gives the word 0 or 1, and
/// is false for a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Binary {
    // On any type.
    Add,
    Sub,
    Mul,
    Div,
    Eq,
    Lt,
    Le,
    // On words. A shift uses the low six bits of its count.
    Rem,
    UnsignedDiv,
    UnsignedRem,
    UnsignedLt,
    UnsignedLe,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
}
