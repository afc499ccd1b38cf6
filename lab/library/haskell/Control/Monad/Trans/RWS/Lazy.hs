-- | The environment, output and state monad, with the operations of its classes at this one type.
module Control.Monad.Trans.RWS.Lazy
  ( RWST (..), evalRWST, execRWST, mapRWST, withRWST, RWS, rws, runRWS, evalRWS, execRWS, mapRWS, withRWS,
    ask, asks, reader, local, tell, writer, listen, censor, get, gets, put, modify, state
  )
where

import qualified Control.Monad.RWS.Class as Class
import Control.Monad.RWS.Lazy
  (RWST (..), evalRWST, execRWST, mapRWST, withRWST, RWS, rws, runRWS, evalRWS, execRWS, mapRWS, withRWS)

{-# INLINE ask #-}
ask :: (Monoid w, Monad m) => RWST r w s m r
ask = Class.ask

{-# INLINE asks #-}
asks :: (Monoid w, Monad m) => (r -> a) -> RWST r w s m a
asks f = Class.asks f

{-# INLINE reader #-}
reader :: (Monoid w, Monad m) => (r -> a) -> RWST r w s m a
reader f = Class.reader f

{-# INLINE local #-}
local :: (Monoid w, Monad m) => (r -> r) -> RWST r w s m a -> RWST r w s m a
local f m = Class.local f m

{-# INLINE tell #-}
tell :: (Monoid w, Monad m) => w -> RWST r w s m ()
tell w = Class.tell w

{-# INLINE writer #-}
writer :: (Monoid w, Monad m) => (a, w) -> RWST r w s m a
writer result = Class.writer result

{-# INLINE listen #-}
listen :: (Monoid w, Monad m) => RWST r w s m a -> RWST r w s m (a, w)
listen m = Class.listen m

{-# INLINE censor #-}
censor :: (Monoid w, Monad m) => (w -> w) -> RWST r w s m a -> RWST r w s m a
censor f m = Class.censor f m

{-# INLINE get #-}
get :: (Monoid w, Monad m) => RWST r w s m s
get = Class.get

{-# INLINE gets #-}
gets :: (Monoid w, Monad m) => (s -> a) -> RWST r w s m a
gets f = Class.gets f

{-# INLINE put #-}
put :: (Monoid w, Monad m) => s -> RWST r w s m ()
put s = Class.put s

{-# INLINE modify #-}
modify :: (Monoid w, Monad m) => (s -> s) -> RWST r w s m ()
modify f = Class.modify f

{-# INLINE state #-}
state :: (Monoid w, Monad m) => (s -> (a, s)) -> RWST r w s m a
state f = Class.state f
