-- | A recent addition to "Control.Applicative".
module Lab.Optional.Applicative (asum) where

import Data.Foldable (asum)
