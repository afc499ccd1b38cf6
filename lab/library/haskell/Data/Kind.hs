-- | The kinds of types and of classes.
module Data.Kind (Type, Constraint) where
