-- | Input and output of lazy text, in UTF-8.
module Data.Text.Lazy.IO (module Lab.LazyText.IO) where

import Lab.LazyText.IO
import Prelude ()
