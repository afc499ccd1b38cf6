//! The registry of the library's types, classes, constructors and functions that the compiler knows.
//!
//! Syntax, `deriving` and the optimiser refer to these whatever is in scope. No other file spells out a
//! library name, and a test checks that the library declares every entry of [`ALL`].

pub const PRELUDE: &str = "Prelude";
/// Modules under this prefix are the library's own.
pub const INTERNAL: &str = "Lab.";
/// What a library module re-exports from a module with this prefix loses to any other meaning of its name.
pub const OPTIONAL_MODULES: &str = "Lab.Optional.";
pub const MIRROR_MODULE: &str = "Lab.Mirror";
pub const CONSTRAINT_MODULE: &str = "Lab.Constraint";
pub const STRING_MODULE: &str = "Data.String";
pub const GENERICS_MODULE: &str = "GHC.Generics";
/// The module of the built-in types, which has no source file.
pub const BUILTIN_MODULE: &str = "Lab.Builtin";

macro_rules! library_items {
    ($($constant:ident = $name:literal;)+) => {
        $(pub const $constant: &str = $name;)+

        /// The qualified name of every item.
        pub const ALL: &[&str] = &[$($constant),+];
    };
}

library_items! {
    AND = "Lab.Base.&&";
    APPEND = "Lab.Base.++";
    APPLY = "Lab.Base.$";
    MAP = "Lab.Base.map";
    NOT = "Lab.Base.not";
    OTHERWISE = "Lab.Base.otherwise";
    LESS_ORDERING = "Lab.Base.LT";
    EQUAL_ORDERING = "Lab.Base.EQ";
    DROP = "Lab.List.drop";
    DROP_WHILE = "Lab.List.dropWhile";
    TAIL = "Lab.List.tail";
    ERROR = "Lab.Error.error";
    UNDEFINED = "Lab.Error.undefined";

    GEN_BIND = "Lab.Gen.genBind";
    GEN_EMPTY = "Lab.Gen.genEmpty";
    GEN_FROM_LIST = "Lab.Gen.genFromList";
    GEN_TO_LIST = "Lab.Gen.genToList";
    GEN_YIELD = "Lab.Gen.genYield";
    GEN = "Lab.Gen.Gen";
    GEN_APPEND = "Lab.Gen.appendGen";
    GEN_ONTO = "Lab.Gen.genOnto";
    GEN_LAZILY_ONTO = "Lab.Gen.genLazilyOnto";
    GEN_DROP = "Lab.Twins.dropGen";
    GEN_DROP_WHILE = "Lab.Twins.dropWhileGen";
    GEN_TAIL = "Lab.Twins.tailGen";

    EQ = "Lab.Eq.Eq";
    EQUALS = "Lab.Eq.==";
    EQUAL_STRINGS = "Lab.Eq.eqString";
    ORD = "Lab.Eq.Ord";
    COMPARE = "Lab.Eq.compare";
    LESS = "Lab.Eq.<";
    AT_MOST = "Lab.Eq.<=";
    GREATER = "Lab.Eq.>";
    AT_LEAST = "Lab.Eq.>=";

    SHOW = "Lab.Show.Show";
    SHOWS_PREC = "Lab.Show.showsPrec";
    SHOW_PAREN = "Lab.Show.showParen";
    SHOW_STRING = "Lab.Show.showString";

    READ = "Lab.Read.Read";
    READS_PREC = "Lab.Read.readsPrec";
    READ_PAREN = "Lab.Read.readParen";
    EXPECT = "Lab.Read.expect";

    NUM = "Lab.Num.Num";
    PLUS = "Lab.Num.+";
    TIMES = "Lab.Num.*";
    NEGATE = "Lab.Num.negate";
    FROM_INTEGER = "Lab.Num.fromInteger";
    FROM_RATIONAL = "Lab.Real.fromRational";
    RATIO = "Lab.Real.Ratio";
    MAKE_RATIO = "Lab.Real.%";
    INTEGRAL = "Lab.Real.Integral";
    FRACTIONAL = "Lab.Real.Fractional";
    POWER = "Lab.Real.^";
    SQUARE = "Lab.Real.square";

    BOUNDED = "Lab.Enum.Bounded";
    MIN_BOUND = "Lab.Enum.minBound";
    MAX_BOUND = "Lab.Enum.maxBound";
    ENUM = "Lab.Enum.Enum";
    SUCC = "Lab.Enum.succ";
    PRED = "Lab.Enum.pred";
    TO_ENUM = "Lab.Enum.toEnum";
    FROM_ENUM = "Lab.Enum.fromEnum";
    ENUM_FROM = "Lab.Enum.enumFrom";
    ENUM_FROM_THEN = "Lab.Enum.enumFromThen";
    ENUM_FROM_TO = "Lab.Enum.enumFromTo";
    ENUM_FROM_THEN_TO = "Lab.Enum.enumFromThenTo";
    ENUM_FROM_UP_TO = "Lab.Enum.enumFromUpTo";
    ENUM_FROM_THEN_UP_TO = "Lab.Enum.enumFromThenUpTo";

    IX = "Lab.Ix.Ix";
    RANGE = "Lab.Ix.range";
    INDEX = "Lab.Ix.index";
    IN_RANGE = "Lab.Ix.inRange";
    RANGE_SIZE = "Lab.Ix.rangeSize";

    MAPPEND = "Lab.Monad.<>";
    MEMPTY = "Lab.Monad.mempty";
    FUNCTOR = "Lab.Monad.Functor";
    FMAP = "Lab.Monad.fmap";
    PURE = "Lab.Monad.pure";
    AP = "Lab.Monad.<*>";
    BIND = "Lab.Monad.>>=";
    THEN = "Lab.Monad.>>";
    FAIL = "Lab.Monad.fail";
    MONAD = "Lab.Monad.Monad";

    FOLDABLE = "Lab.Foldable.Foldable";
    FOLD_MAP = "Lab.Foldable.foldMap";
    FOLDR = "Lab.Foldable.foldr";
    TRAVERSABLE = "Lab.Traversable.Traversable";
    TRAVERSE = "Lab.Traversable.traverse";

    MIRROR = "Lab.Mirror.Mirror";
    PRODUCT_OF = "Lab.Mirror.ProductOf";
    SUM_OF = "Lab.Mirror.SumOf";
    PRODUCT = "Lab.Mirror.Product";
    PREFIX = "Lab.Mirror.Prefix";
    INFIX = "Lab.Mirror.Infix";
    RECORD = "Lab.Mirror.Record";
    ELEMENT = "Lab.Mirror.element";
    DERIVED = "Lab.Mirror.Derived";
    EQ_FIELD = "Lab.Mirror.EqField";
    ORD_FIELD = "Lab.Mirror.OrdField";
    SHOW_FIELD = "Lab.Mirror.ShowField";
    GENERIC_EQUAL = "Lab.Mirror.genericEqual";
    GENERIC_COMPARE = "Lab.Mirror.genericCompare";
    GENERIC_LESS = "Lab.Mirror.genericLess";
    GENERIC_SHOWS_PREC = "Lab.Mirror.genericShowsPrec";

    EQUALITY = "Lab.Constraint.~";
    COERCIBLE = "Lab.Constraint.Coercible";
    COERCE = "Lab.Constraint.coerce";
    ABSTRACT = "Lab.Constraint.Abstract";
    BOTH = "Lab.Constraint.Both";
    TRIVIAL = "Lab.Constraint.Trivial";
    NAT_KIND = "Lab.Constraint.Nat";
    SYMBOL_KIND = "Lab.Constraint.Symbol";

    GREATER_ORDERING = "Lab.Base.GT";
    MINUS = "Lab.Num.-";
    FROM_STRING = "Data.String.fromString";
    TYPEABLE = "Lab.Typeable.Typeable";
    TYPE_REP = "Lab.Typeable.taggedTypeRep";
    CONSTRUCTOR_REP = "Lab.Typeable.constructorRep";

    KNOWN_NAT = "GHC.TypeLits.KnownNat";
    KNOWN_SYMBOL = "GHC.TypeLits.KnownSymbol";
    NAT_VALUE = "GHC.TypeLits.natValue";
    SYMBOL_VALUE = "GHC.TypeLits.symbolValue";
    NATURAL_PLUS = "GHC.TypeLits.+";
    NATURAL_MINUS = "GHC.TypeLits.-";
    NATURAL_TIMES = "GHC.TypeLits.*";
    NATURAL_POWER = "GHC.TypeLits.^";
    NATURAL_DIV = "GHC.TypeLits.Div";
    NATURAL_MOD = "GHC.TypeLits.Mod";
    COMPARE_NATURALS = "GHC.TypeLits.CmpNat";
    COMPARE_SYMBOLS = "GHC.TypeLits.CmpSymbol";
    APPEND_SYMBOLS = "GHC.TypeLits.AppendSymbol";

    GENERIC = "GHC.Generics.Generic";
    GENERIC1 = "GHC.Generics.Generic1";
    NOTHING = "Lab.Base.Nothing";
    JUST = "Lab.Base.Just";

    IO = "Lab.IO.IO";
    RUN_KERNEL = "Lab.IO.runKernel";
    RUN_MAIN = "Lab.IO.runMain";
    PRINT_RESULT = "Lab.IO.printResult";
    DONE = "Lab.IO.Done";
}

pub const COMPARISONS: [&str; 5] = [COMPARE, LESS, AT_MOST, GREATER, AT_LEAST];
