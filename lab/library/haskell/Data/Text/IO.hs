-- | Input and output of strict text, in UTF-8.
module Data.Text.IO (module Lab.Text.IO) where

import Lab.Text.IO
import Prelude ()
