//! What built code and the runtime agree on.
//!
//! Note [Words]
//! Every value is a 64-bit word, and nothing says whether a word is a number or a pointer. So objects
//! never move, have no header, and are scanned conservatively. An object is 8-aligned, and the low
//! three bits of a pointer to it hold a constructor's tag or a closure's arity; any pointer into an
//! object keeps it alive. Static objects lie outside the heap and point only to each other.
//!
//! Note [Integers]
//! An Integer that fits 63 signed bits is always the word `2n + 1`. Any other is an even pointer to
//! a signed count of limbs (negative for a negative number) followed by the limbs, lowest first.
//!
//! Note [Byte arrays]
//! A byte array is a word that holds its length in bytes, followed by the bytes. The collector does not
//! read them. An element is addressed by its offset in bytes, and need not be aligned.

/// Stands in a field that will be filled later, once, with no barrier: the collector revisits every
/// field in which it saw this word.
pub const HOLE: u64 = 0xFFF5_D1C7_1AB0_401E;

/// The top bits of a pointer to a once-cell that may not have run yet. A cell's word without them is
/// the value itself, so an evaluated cell costs nothing. The collector ignores these bits in any word.
pub const CELL_MARK: u64 = 0xFFF9 << ADDRESS_BITS;
pub const ADDRESS_BITS: u32 = 48;

macro_rules! services {
    ($($signature:literal: $($name:ident)+;)+) => {
        /// A function of the runtime. Built code gets them all as one table, when it is loaded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(strum::Display, strum::EnumString, strum::EnumIter, strum::EnumCount)]
        pub enum Service { $($($name,)+)+ }

        impl Service {
            /// A letter for each argument, `>`, and a letter for the result if there is one: `w`ord,
            /// `d`ouble or `f`loat. `!` never returns.
            pub fn signature(self) -> &'static str {
                match self { $($(Service::$name)|+ => $signature,)+ }
            }
        }
    };
}

// Where a primitive of Core has the same name, the service means the same. Integer services take
// small and big operands alike.
services! {
    "ww>w": IntegerAdd IntegerSub IntegerMul IntegerQuot IntegerRem IntegerDiv IntegerMod IntegerGcd
        IntegerAnd IntegerOr IntegerXor IntegerShiftLeft IntegerShiftRight;
    // Gives the plain word -1, 0 or 1.
    "ww>w": IntegerCompare;
    "w>w": IntToInteger WordToInteger IntegerPopCount IntegerBitLength;
    "d>w": DoubleToInteger;
    "w>d": IntegerToDouble;
    "w>f": IntegerToFloat;
    "ww>d": RationalToDouble;
    "ww>f": RationalToFloat;
    "d>d": DoubleExp DoubleLog DoubleSin DoubleCos DoubleTan DoubleAsin DoubleAcos DoubleAtan
        DoubleSinh DoubleCosh DoubleTanh DoubleAsinh DoubleAcosh DoubleAtanh;
    "dd>d": DoublePow;
    "f>f": FloatExp FloatLog FloatSin FloatCos FloatTan FloatAsin FloatAcos FloatAtan
        FloatSinh FloatCosh FloatTanh FloatAsinh FloatAcosh FloatAtanh;
    "ff>f": FloatPow;
    "w>w": CharCategory CharToUpper CharToLower CharToTitle;
    // An object that holds its number of slots, and then the slots, zeroed.
    "w>w": SlotsNew SlotsCopy;
    "w>w": BytesNew;
    "ww>w": BytesRead8 BytesRead16 BytesRead32 BytesRead64;
    "www>": BytesWrite8 BytesWrite16 BytesWrite32 BytesWrite64;
    "wwwww>": BytesCopy;
    "wwwww>w": BytesCompare;
    "wwww>": BytesFill HandlePutBytes;
    "wwww>w": BytesFind HandleGetBytes;
    "w>": PutChar PutErrorChar PushPathChar HandleClose HandleFlush HandleSemiClose HandleGetLine HandleName
        HandleCloseOnUnwind;
    "w>w": OpenFile HandleGetChar HandlePeekChar HandleGetLineBytes HandleContentsChar HandleContentsBytes
        HandleIsAtEnd HandleGetBuffering HandleProperties HandleGetSize ResultLength;
    "ww>": HandlePutChar HandleSetBuffering HandleSetBinary HandleSetEcho HandleSetSize;
    "ww>w": HandleWaitForInput ResultChar;
    "www>w": HandleSeek;
    ">w": LoadCommandLine LoadEnvironment CpuTime TryResult;
    ">": Collect;
    // Takes code that runs an action, the action, and the root that holds the list of thunks under
    // evaluation. See Note [Exceptions].
    "www>w": Try;
    "ww>": Unwind;
    // Takes the new code of the abandoned thunks, and the closure that it calls.
    "ww>": FailThunks;
    "w>!": Exit;
    ">!": Raise;
    // Raises an exception with a message, given as the address and length of UTF-8 text.
    "ww>!": Fail;
    // As `Fail`, for a value that depends on itself; the text is its name.
    "ww>!": Cycle;
}

impl Service {
    /// Whether a run that uses it can be observed, or can differ from the next, even with captured output.
    /// Every handle but standard output is read or written through one of these.
    pub fn has_external_effect(self) -> bool {
        use Service::*;
        matches!(
            self,
            OpenFile
                | HandlePutChar
                | HandlePutBytes
                | HandleGetChar
                | HandlePeekChar
                | HandleGetBytes
                | HandleGetLine
                | HandleGetLineBytes
                | HandleSemiClose
                | HandleIsAtEnd
                | HandleWaitForInput
                | CpuTime
        )
    }
}

/// Objects of up to this many words are allocated inline. Each size has a cursor of its own.
pub const INLINE_WORDS: usize = 16;

/// The symbol that every built library exports: its [`Descriptor`].
pub const DESCRIPTOR_SYMBOL: &str = "dictlab_descriptor";

/// A lazy program may export a count followed by that many [`Selector`]s.
pub const SELECTORS_SYMBOL: &str = "dictlab_selectors";

/// The code of a two-word thunk that matches its second word against a pattern and returns one variable
/// of it: see Note [Selector thunks].
#[repr(C)]
pub struct Selector {
    pub code: usize,
    /// Some matches, then one selection. Any steps after that are padding.
    pub steps: [SelectorStep; MAX_SELECTOR_STEPS],
}

pub const MAX_SELECTOR_STEPS: usize = 8;
/// The `parent_step` of a step that reads the thunk's second word.
pub const THUNK_OPERAND: u8 = u8::MAX;

/// Reads a field of the constructor that an earlier step matched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct SelectorStep {
    pub kind: StepKind,
    /// The constructor that a match requires.
    pub tag: u8,
    pub parent_step: u8,
    pub field_index: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum StepKind {
    #[default]
    Match,
    /// The field holds a thunk for the result.
    SelectLazy,
    /// The field holds the result.
    SelectStrict,
}

impl SelectorStep {
    pub fn to_bits(self) -> u32 {
        u32::from_le_bytes([self.kind as u8, self.tag, self.parent_step, self.field_index])
    }
}

/// A lazy program may export the graph of Note [Dead constants]: [`ReferenceCounts`], the
/// [`StaticObject`]s, each constant's index in the roots, where each node's edges start and where the
/// last node's end, and the edges.
pub const REFERENCES_SYMBOL: &str = "dictlab_references";

#[derive(Clone, Copy)]
#[repr(C)]
pub struct ReferenceCounts {
    pub object_count: usize,
    pub constant_count: usize,
    pub node_count: usize,
    pub edge_count: usize,
}

/// A function or a datum, and its node in the graph.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct StaticObject {
    pub address: usize,
    pub bytes: usize,
    pub node: usize,
}

/// A constant is two roots: its state, which is 0 until its first use, and then its value.
pub const CONSTANT_RUNNING: u64 = 1;
pub const CONSTANT_EVALUATED: u64 = 2;

/// Each function's section is named by this and a number, so that the linker can reorder them.
pub const FUNCTION_SECTION_PREFIX: &str = ".text.function.";

/// A run of free objects of one size. It is used up when `next` equals `limit`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Cursor {
    pub next: usize,
    pub limit: usize,
}

/// What built code reads of the runtime. It lies in the library, zeroed, so that code reaches it at a
/// fixed distance; the runtime fills it in on loading. Every field is made of addresses and sizes.
#[repr(C)]
pub struct State {
    /// For objects of 1, 2, ... words.
    pub cursors: [Cursor; INLINE_WORDS],
    pub heap_start: usize,
    pub heap_bytes: usize,
    /// A bit for each word of the heap, set if the word is part of an old object.
    pub marks: usize,
    /// Likewise, set if the word has been passed to `remember` since the last collection.
    pub remembered: usize,
    /// Where the return address of the latest call to the runtime lies. Only a lazy program sets it.
    pub newest_frame: usize,
    /// `(words) -> address`: gives that size's cursor a new run, and returns its `next`.
    pub refill: usize,
    /// `(words) -> address`: an object of more than `INLINE_WORDS`.
    pub allocate: usize,
    /// `(address)`: the next collection must look at this word of an old object.
    pub remember: usize,
    pub services: [usize; <Service as strum::EnumCount>::COUNT],
}

/// Where the parts of a built library are. Entries have the C convention.
#[repr(C)]
pub struct Descriptor {
    pub state: *mut State,
    pub roots: *mut u64,
    pub root_words: usize,
    pub counters: *mut u64,
    pub counter_words: usize,
    pub main: Option<unsafe extern "C" fn()>,
    pub kernel: Option<unsafe extern "C" fn(u64) -> u64>,
    pub print: Option<unsafe extern "C" fn(u64)>,
    /// The code of a thunk that forces its second word, or 0 if there are no [`Selector`]s.
    pub indirection: usize,
    pub library_start: usize,
    /// LLVM's stack maps, or null if the collector is to read the whole stack.
    pub stack_maps: *const u8,
}
