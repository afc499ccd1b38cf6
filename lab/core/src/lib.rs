//! Core, the typed intermediate language, with its printer and checker.
//!
//! Core is System F with data types, explicit dictionaries, join points and thunks.
//!
//! ```text
//! square :: Num a => a -> a        square = \@a (dNum :: Num a) (x :: a) ->
//! square x = x * x           ==>     dNum.(*) x x
//! ```

pub mod check;
mod declarations;
mod expr;
mod families;
mod flags;
pub mod known;
pub mod library_items;
mod make;
mod prim;
mod print;
mod program;
mod types;
mod typing;
mod walk;
mod whole;

pub use declarations::*;
pub use dictlab_source::{Name, Span};
pub use expr::*;
pub use families::*;
pub use flags::GhcFlags;
pub use make::*;
pub use prim::*;
pub use print::unqualified;
pub use program::*;
pub use types::*;
pub use typing::*;
pub use walk::*;
pub use whole::*;
