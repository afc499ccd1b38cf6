{-# LANGUAGE FlexibleContexts #-}
import Control.Monad.Except
import Control.Monad.RWS.Strict
import qualified Control.Monad.Trans.Cont as Cont
import Control.Monad.Trans.Identity
import qualified Control.Monad.Trans.RWS as Lazy

-- mtl 2.3 exports this name, and mtl 2.2 exports `when` and `Sum`.
tryError :: MonadError e m => m a -> m (Maybe a)
tryError action = fmap Just action `catchError` \_ -> return Nothing

countDown :: (MonadRWS Int (Sum Int) Int m, MonadError String m) => m ()
countDown = do
  n <- get
  limit <- ask
  when (n < limit) (throwError "below the limit")
  tell (Sum n)
  put (n - 1)
  countDown

main :: IO ()
main = do
  print (runRWS (runExceptT (tryError (local (+ 1) countDown))) 1 5)
  print (Lazy.runRWS (Lazy.censor reverse (Lazy.tell "ab") >> Lazy.modify succ >> Lazy.asks not) True 'a')
  print (evalRWS (runIdentityT (listen (tell "x" >> gets length))) () "abc")
  print (Cont.evalCont (Cont.reset (fmap (+ 1) (Cont.shift (\k -> return (k (k (1 :: Int))))))))
