-- | Categories that hold every function, and work on a part of a pair or of a choice.
module Control.Arrow
  ( Arrow (..), ArrowChoice (..), ArrowZero (..), ArrowPlus (..), ArrowApply (..), ArrowLoop (..), Kleisli (..),
    returnA, (>>>), (<<<), (^>>), (>>^), (^<<), (<<^)
  )
where

import Control.Category
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix
import Prelude hiding (id, (.))

infixr 5 <+>
infixr 3 ***, &&&
infixr 2 +++, |||
infixr 1 ^>>, >>^, ^<<, <<^

class Category arrow => Arrow arrow where
  arr :: (a -> b) -> arrow a b
  first :: arrow a b -> arrow (a, c) (b, c)
  second :: arrow a b -> arrow (c, a) (c, b)
  (***) :: arrow a b -> arrow c d -> arrow (a, c) (b, d)
  (&&&) :: arrow a b -> arrow a c -> arrow a (b, c)
  first f = f *** id
  second f = id *** f
  f *** g = first f >>> flipped ^>> first g >>^ flipped
    where
      flipped :: (x, y) -> (y, x)
      flipped ~(x, y) = (y, x)
  f &&& g = (\x -> (x, x)) ^>> f *** g

class Arrow arrow => ArrowChoice arrow where
  left :: arrow a b -> arrow (Either a c) (Either b c)
  right :: arrow a b -> arrow (Either c a) (Either c b)
  (+++) :: arrow a b -> arrow c d -> arrow (Either a c) (Either b d)
  (|||) :: arrow a c -> arrow b c -> arrow (Either a b) c
  left f = f +++ id
  right f = id +++ f
  f +++ g = left f >>> either Right Left ^>> left g >>^ either Right Left
  f ||| g = f +++ g >>^ either id id

class Arrow arrow => ArrowZero arrow where
  zeroArrow :: arrow a b

class ArrowZero arrow => ArrowPlus arrow where
  (<+>) :: arrow a b -> arrow a b -> arrow a b

class Arrow arrow => ArrowApply arrow where
  app :: arrow (arrow a b, a) b

class Arrow arrow => ArrowLoop arrow where
  loop :: arrow (a, feedback) (b, feedback) -> arrow a b

(^<<) :: Arrow arrow => (b -> c) -> arrow a b -> arrow a c
g ^<< f = f >>^ g

(<<^) :: Arrow arrow => arrow b c -> (a -> b) -> arrow a c
g <<^ f = f ^>> g

returnA :: Arrow arrow => arrow a a
returnA = id

{-# INLINE (^>>) #-}
(^>>) :: Arrow arrow => (a -> b) -> arrow b c -> arrow a c
f ^>> g = arr f >>> g

{-# INLINE (>>^) #-}
(>>^) :: Arrow arrow => arrow a b -> (b -> c) -> arrow a c
f >>^ g = f >>> arr g

instance Arrow (->) where
  arr f = f
  first f = \ ~(x, y) -> (f x, y)
  second f = \ ~(x, y) -> (x, f y)
  f *** g = \ ~(x, y) -> (f x, g y)
  f &&& g = \x -> (f x, g x)

instance ArrowChoice (->) where
  f +++ g = either (Left . f) (Right . g)
  f ||| g = either f g

instance ArrowApply (->) where
  app = \(f, x) -> f x

instance ArrowLoop (->) where
  loop f = \x -> fst (fix (\output -> f (x, snd output)))

newtype Kleisli m a b = Kleisli {runKleisli :: a -> m b}

instance Monad m => Category (Kleisli m) where
  id = Kleisli return
  Kleisli g . Kleisli f = Kleisli (\x -> f x >>= g)

instance Monad m => Arrow (Kleisli m) where
  arr f = Kleisli (return . f)
  Kleisli f *** Kleisli g = Kleisli (\ ~(x, y) -> f x >>= \x' -> g y >>= \y' -> return (x', y'))

instance Monad m => ArrowChoice (Kleisli m) where
  f +++ g = (f >>^ Left) ||| (g >>^ Right)
  Kleisli f ||| Kleisli g = Kleisli (either f g)

instance MonadPlus m => ArrowZero (Kleisli m) where
  zeroArrow = Kleisli (\_ -> mzero)

instance MonadPlus m => ArrowPlus (Kleisli m) where
  Kleisli f <+> Kleisli g = Kleisli (\x -> mplus (f x) (g x))

instance Monad m => ArrowApply (Kleisli m) where
  app = Kleisli (\(f, x) -> runKleisli f x)

instance MonadFix m => ArrowLoop (Kleisli m) where
  loop f = Kleisli (\x -> fst <$> mfix (\output -> runKleisli f (x, snd output)))
