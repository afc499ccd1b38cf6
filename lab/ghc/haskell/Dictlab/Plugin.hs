{-# LANGUAGE CPP #-}
{-# LANGUAGE GADTs #-}
{-# LANGUAGE RankNTypes #-}

-- | Profiles overloaded calls. Its one option is the directory that receives two JSON tables for each module.
--
-- Note [Instrumenting after the interface]
-- A counter added by a Core pass would appear in the module's unfoldings and block specialisation in its
-- importers, so the profile would describe a different program. The counters are therefore added by a
-- pipeline hook, after the interface has been computed and before code generation.
module Dictlab.Plugin (plugin) where

import Dictlab.Describe (describeModule)
import Dictlab.Instrument (instrumentModule)
import GHC.Driver.Hooks (Hooks (runPhaseHook))
import GHC.Plugins
#if __GLASGOW_HASKELL__ >= 904
import GHC.Driver.Pipeline.Execute (runPhase)
import GHC.Driver.Pipeline.Phases (PhaseHook (..), TPhase (T_HscBackend))
import GHC.Unit.Module.Status (HscBackendAction (..))
#elif __GLASGOW_HASKELL__ >= 902
import GHC.Driver.Pipeline (PhasePlus (HscOut), runPhase)
import GHC.Unit.Module.Status (HscStatus (..))
#else
import GHC.Driver.Pipeline (PhasePlus (HscOut), runPhase)
#endif

plugin :: Plugin
plugin = installHook defaultPlugin {installCoreToDos = prependPass . concat, pluginRecompile = flagRecompile}

prependPass :: FilePath -> [CoreToDo] -> CoreM [CoreToDo]
prependPass directory passes = pure (CoreDoPluginPass "describe" describe : passes)
  where
    describe guts = guts <$ liftIO (describeModule directory guts)

installHook :: Plugin -> Plugin
#if __GLASGOW_HASKELL__ >= 902
installHook base = base {driverPlugin = \options env -> pure env {hsc_hooks = addHook (concat options) (hsc_hooks env)}}
#else
installHook base = base {dynflagsPlugin = \options flags -> pure flags {hooks = addHook (concat options) (hooks flags)}}
#endif

addHook :: FilePath -> Hooks -> Hooks
#if __GLASGOW_HASKELL__ >= 904
addHook directory existing = existing {runPhaseHook = Just (PhaseHook hook)}
  where
    hook :: TPhase a -> IO a
    hook (T_HscBackend pipe env name source location action@HscRecomp {}) = do
      guts <- instrumentModule directory (hscs_guts action)
      runPhase (T_HscBackend pipe env name source location action {hscs_guts = guts})
    hook phase = runPhase phase
#else
addHook directory existing = existing {runPhaseHook = Just hook}
  where
    hook (HscOut source name status@HscRecomp {}) file = runInstrumented
      where
#if __GLASGOW_HASKELL__ >= 902
        runInstrumented = instrument >>= \phase -> runPhase phase file
#else
        runInstrumented flags = instrument >>= \phase -> runPhase phase file flags
#endif
        instrument = do
          guts <- liftIO (instrumentModule directory (hscs_guts status))
          pure (HscOut source name status {hscs_guts = guts})
    hook phase file = runPhase phase file
#endif
