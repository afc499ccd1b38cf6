-- | The state monad, with the operations of its class at this one type.
module Control.Monad.Trans.State.Lazy
  ( StateT (..), evalStateT, execStateT, mapStateT, withStateT,
    State, runState, evalState, execState, mapState, withState, state, get, gets, put, modify, modify'
  )
where

import qualified Control.Monad.State.Class as Class
import Control.Monad.State.Lazy hiding (get, gets, modify, modify', put, state)

{-# INLINE state #-}
state :: Monad m => (s -> (a, s)) -> StateT s m a
state f = Class.state f

{-# INLINE get #-}
get :: Monad m => StateT s m s
get = Class.get

{-# INLINE gets #-}
gets :: Monad m => (s -> a) -> StateT s m a
gets f = state (\s -> (f s, s))

{-# INLINE put #-}
put :: Monad m => s -> StateT s m ()
put s = Class.put s

{-# INLINE modify #-}
{-# INLINE modify' #-}
modify, modify' :: Monad m => (s -> s) -> StateT s m ()
modify f = Class.modify f
modify' f = Class.modify' f
