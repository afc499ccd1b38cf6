-- | The continuation monad, without its class.
module Control.Monad.Trans.Cont
  ( ContT (..), evalContT, mapContT, withContT, Cont, cont, runCont, evalCont, mapCont, withCont,
    callCC, reset, shift, resetT, shiftT
  )
where

import Control.Monad.Cont hiding (callCC)
import qualified Control.Monad.Cont as Class (callCC)

callCC :: ((a -> ContT r m b) -> ContT r m a) -> ContT r m a
callCC f = Class.callCC f

resetT :: Monad m => ContT r m r -> ContT q m r
resetT m = ContT (\k -> evalContT m >>= k)

shiftT :: Monad m => ((a -> m r) -> ContT r m r) -> ContT r m a
shiftT f = ContT (\k -> runContT (f k) return)

reset :: Cont r r -> Cont q r
reset m = cont (\k -> k (evalCont m))

shift :: ((a -> r) -> Cont r r) -> Cont r a
shift f = cont (\k -> evalCont (f k))
