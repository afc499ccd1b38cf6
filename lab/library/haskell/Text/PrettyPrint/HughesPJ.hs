-- | Another name for "Text.PrettyPrint".
module Text.PrettyPrint.HughesPJ (module Text.PrettyPrint) where

import Text.PrettyPrint
