-- | Running the garbage collector. Every collection that a program asks for is a major one.
module System.Mem (performGC, performMajorGC, performMinorGC) where

import Lab.IO (effect)
import Lab.Prim

performGC, performMajorGC, performMinorGC :: IO ()
performGC = effect primCollect
performMajorGC = performGC
performMinorGC = performGC
