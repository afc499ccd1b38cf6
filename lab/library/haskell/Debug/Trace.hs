-- | Messages on standard error from pure code.
module Debug.Trace (trace, traceId, traceShow, traceShowId, traceWith, traceShowWith, traceIO, traceM, traceShowM) where

import Lab.Handle (hPutStrLn, stderr)
import Lab.IO (Done (..), perform)

-- | The message is evaluated first, so that a trace inside it has a line of its own.
{-# NOINLINE traceIO #-}
traceIO :: String -> IO ()
traceIO message = foldr seq () message `seq` hPutStrLn stderr message

{-# BRANCH trace #-}
trace :: String -> a -> a
trace message x = case perform (traceIO message) of Done _ -> x

traceWith :: (a -> String) -> a -> a
traceWith describe x = trace (describe x) x

traceId :: String -> String
traceId message = trace message message

{-# BRANCH traceShow #-}
traceShow :: Show a => a -> b -> b
traceShow shown x = trace (show shown) x

traceShowId :: Show a => a -> a
traceShowId x = traceShow x x

traceShowWith :: Show b => (a -> b) -> a -> a
traceShowWith select x = traceShow (select x) x

traceM :: Applicative f => String -> f ()
traceM message = trace message (pure ())

traceShowM :: (Show a, Applicative f) => a -> f ()
traceShowM x = traceM (show x)
