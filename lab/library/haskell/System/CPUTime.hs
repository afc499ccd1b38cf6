-- | The processor time that the process has used.
module System.CPUTime (getCPUTime, cpuTimePrecision) where

import Lab.IO (effect)
import Lab.Prim

-- | In picoseconds.
{-# NOINLINE getCPUTime #-}
getCPUTime :: IO Integer
getCPUTime = effect (\unit -> cpuTimePrecision * toInteger (primCpuTime unit))

cpuTimePrecision :: Integer
cpuTimePrecision = 1000
