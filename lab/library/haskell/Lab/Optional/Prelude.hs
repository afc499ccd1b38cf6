{-# LANGUAGE NoImplicitPrelude #-}

-- | What the Prelude has exported since GHC 9.6 and 9.10.
--
-- Note [Optional exports]
-- A name that a library module exports through @module Lab.Optional.X@ loses an ambiguity against any
-- other name. So a program compiles whether it was written for a release that exports the name, or
-- for one that does not and defines its own.
module Lab.Optional.Prelude (liftA2, foldl') where

import Lab.Foldable
import Lab.Monad
