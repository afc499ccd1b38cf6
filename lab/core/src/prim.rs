//! The primitives that the library is built on.
//!
//! The library names one with `foreign import prim "IntAdd" addInt :: Int -> Int -> Int`.

use serde::{Deserialize, Serialize};

/// What an optimiser may do with a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purity {
    /// Cannot fail and costs a few instructions: it may be dropped, repeated or run early.
    Cheap,
    /// May be dropped, but not run early: it is dear, or its operands must be checked first.
    Pure,
    /// Runs exactly where it stands.
    Effect,
}

macro_rules! primitives {
    ($($purity:ident $signature:literal: $($name:ident)+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[derive(strum::EnumString, strum::Display)]
        pub enum Prim { $($($name,)+)+ }

        impl Prim {
            /// A letter for each argument, `>`, and a letter for the result: `I`nt, `Z` Integer,
            /// `C`har, `D`ouble, `F`loat, `B`ool, `U`nit, `a`, `b`, `L` for `[a]` and `S` for `Slots a`.
            pub fn signature(self) -> &'static str {
                match self { $($(Prim::$name)|+ => $signature,)+ }
            }

            pub fn purity(self) -> Purity {
                match self { $($(Prim::$name)|+ => Purity::$purity,)+ }
            }
        }
    };
}

primitives! {
    // Arithmetic wraps. A shift uses the low six bits of its count.
    Cheap "II>I": IntAdd IntSub IntMul IntAnd IntOr IntXor IntShiftLeft IntShiftRight WordShiftRight;
    // The caller rules out a zero divisor, and `minBound` by -1. `Word` reads both as unsigned.
    Pure "II>I": IntQuot IntRem WordQuot WordRem;
    Cheap "I>I": IntPopCount IntLeadingZeros IntTrailingZeros;
    Cheap "II>B": IntEq IntLt IntLe WordLt WordLe;
    Cheap "C>I": CharToInt;
    // Unchecked.
    Cheap "I>C": IntToChar;
    // The position of the character's category in `Data.Char.GeneralCategory`.
    Pure "C>I": CharCategory;
    Pure "C>C": CharToUpper CharToLower CharToTitle;

    // The caller rules out a zero divisor.
    Pure "ZZ>Z": IntegerAdd IntegerSub IntegerMul IntegerQuot IntegerRem IntegerDiv IntegerMod
        IntegerGcd IntegerAnd IntegerOr IntegerXor;
    // The count is not negative.
    Pure "ZI>Z": IntegerShiftLeft IntegerShiftRight;
    Pure "ZZ>B": IntegerEq IntegerLt IntegerLe;
    Cheap "I>Z": IntToInteger WordToInteger;
    // The low 64 bits.
    Cheap "Z>I": IntegerToInt;
    // Both of the magnitude.
    Pure "Z>I": IntegerPopCount IntegerBitLength;

    Cheap "DD>D": DoubleAdd DoubleSub DoubleMul DoubleDiv;
    Cheap "D>D": DoubleNegate DoubleAbs DoubleSqrt DoubleFloor DoubleCeiling DoubleRoundEven DoubleTruncate;
    Pure "D>D": DoubleExp DoubleLog DoubleSin DoubleCos DoubleTan DoubleAsin DoubleAcos DoubleAtan
        DoubleSinh DoubleCosh DoubleTanh DoubleAsinh DoubleAcosh DoubleAtanh;
    Pure "DD>D": DoublePow;
    Cheap "DD>B": DoubleEq DoubleLt DoubleLe;
    Cheap "I>D": IntToDouble DoubleFromBits;
    Cheap "D>I": DoubleToBits;
    // Truncates. An infinity or a NaN is read as `decodeFloat` reads it.
    Pure "D>Z": DoubleToInteger;
    Pure "Z>D": IntegerToDouble;
    // Numerator and positive denominator, correctly rounded.
    Pure "ZZ>D": RationalToDouble;

    Cheap "FF>F": FloatAdd FloatSub FloatMul FloatDiv;
    Cheap "F>F": FloatNegate FloatAbs FloatSqrt;
    Pure "F>F": FloatExp FloatLog FloatSin FloatCos FloatTan FloatAsin FloatAcos FloatAtan
        FloatSinh FloatCosh FloatTanh FloatAsinh FloatAcosh FloatAtanh;
    Pure "FF>F": FloatPow;
    Cheap "FF>B": FloatEq FloatLt FloatLe;
    Cheap "I>F": FloatFromBits;
    Cheap "F>I": FloatToBits;
    Cheap "F>D": FloatToDouble;
    Cheap "D>F": DoubleToFloat;
    Cheap "I>F": IntToFloat;
    Pure "Z>F": IntegerToFloat;
    Pure "ZZ>F": RationalToFloat;

    // A block of that many unwritten slots; the caller checks the length and every index.
    Effect "I>S": SlotsNew;
    Effect "S>S": SlotsCopy;
    Effect "SIa>U": SlotsWrite;
    Effect "SI>a": SlotsRead;
    // Whether they are one block.
    Cheap "SS>B": SlotsSame;

    // A zeroed array of that many bytes: see Note [Byte arrays]. Its type is `Slots` of anything, and the
    // caller checks the length and every offset.
    Effect "I>S": BytesNew;
    Cheap "S>I": BytesLength;
    // An element of that many bits at an offset in bytes. A read extends it with zeros.
    Effect "SI>I": BytesRead8 BytesRead16 BytesRead32 BytesRead64;
    Effect "SII>U": BytesWrite8 BytesWrite16 BytesWrite32 BytesWrite64;
    // Two arrays, each with an offset, and a count. The source of a copy is the first; they may overlap.
    Effect "SISII>U": BytesCopy;
    Effect "SISII>I": BytesCompare;
    // An offset, a count and a byte. A search gives the offset in the array, or -1.
    Effect "SIII>U": BytesFill;
    Effect "SIII>I": BytesFind;

    // Builds a list from the front: `ListStart` and `ListOpen` make a cell whose tail is a hole (the
    // first with no head), `ListClose` fills the hole of its first argument, and `ListRest` reads it.
    Effect "U>L": ListStart;
    Effect "a>L": ListOpen;
    Effect "LL>U": ListClose;
    Effect "L>L": ListRest;

    // The same value at another type. It must stay inside the branch that proves the types equal.
    Pure "a>b": Cast;

    // Copies the value into a new box and gives it back. Only the .NET strategies use it.
    Effect "a>a": BoxReceiver;

    // Whether forcing this cell would run nothing.
    Effect "a>B": HasRun;

    // Appends to standard output, to the message that `Raise` will stop the program with, or to the path
    // that `OpenFile` will open.
    Effect "C>U": PutChar PutErrorChar PushPathChar;
    // `RaiseInOrder` is `Raise`, but no pass knows that it fails, so nothing is evaluated ahead of it.
    Effect "U>a": Raise RaiseInOrder;
    // Ends the run with a status.
    Effect "I>a": Exit;

    // See Note [Exceptions]. `Try` calls a function of `()`, and gives the tag of its exception or NUL;
    // `TryResult` then gives the payload or the function's result.
    Effect "a>C": Try;
    Effect "U>a": TryResult;
    // Continues at the innermost `Try` with a tag and a payload, or returns if there is none.
    Effect "Ca>U": Unwind;
    // Makes the thunks that the last exception abandoned call this function of `()`.
    Effect "a>U": FailThunks;

    // A handle is an index. Each of these raises an `IOError` if it fails; `runtime/src/io/services.rs`
    // gives the encodings. `OpenFile` takes the position of an `IOMode`, or 4 to create a new file, and
    // then gives -1 if the file exists.
    Effect "I>I": OpenFile HandleGetBuffering HandleProperties HandleGetSize;
    Effect "I>U": HandleClose HandleFlush HandleSemiClose;
    // Closes the handle if an exception reaches a `Try` that has already started.
    Effect "I>U": HandleCloseOnUnwind;
    Effect "IC>U": HandlePutChar;
    Effect "I>C": HandleGetChar HandlePeekChar;
    Effect "I>B": HandleIsAtEnd;
    Effect "II>B": HandleWaitForInput;
    Effect "II>U": HandleSetBuffering HandleSetSize;
    Effect "IB>U": HandleSetBinary HandleSetEcho;
    Effect "III>I": HandleSeek;
    Effect "ISII>U": HandlePutBytes;
    Effect "ISII>I": HandleGetBytes;
    Effect "I>S": HandleGetLineBytes;
    // The next code point or bytes of a semi-closed handle. At its end they give -1 or no bytes.
    Effect "I>I": HandleContentsChar;
    Effect "I>S": HandleContentsBytes;

    // These leave strings in the runtime, until the next that does; the last two give their number.
    Effect "I>U": HandleGetLine HandleName;
    Effect "U>I": LoadCommandLine LoadEnvironment;
    // The length of the string at an index, and its character at a position.
    Effect "I>I": ResultLength;
    Effect "II>C": ResultChar;

    // In nanoseconds.
    Effect "U>I": CpuTime;
    Effect "U>U": Collect;
}
