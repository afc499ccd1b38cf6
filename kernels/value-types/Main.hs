module Main (main, kernel) where

import Particle (Particle (..), simulate)

-- Value types: products of at most four words.
newtype One = One Int
data Two = Two !Int !Int
data Four = Four !Int !Int !Int !Int

-- Reference types: a larger product, a sum with fields, a recursive type.
data Five = Five !Int !Int !Int !Int !Int
data Spin = Up !Int | Down !Int
data Trail = Start | Trail !Int !Trail

mix :: Int -> Int -> Int
mix a b = (a * 75 + b) `rem` 65537

instance Particle One where
  step (One a) = One (mix a 74)
  energy (One a) = a

instance Particle Two where
  step (Two a b) = Two b (mix a b)
  energy (Two a _) = a

instance Particle Four where
  step (Four a b c d) = Four b c d (mix a d)
  energy (Four a _ _ _) = a

instance Particle Five where
  step (Five a b c d e) = Five b c d e (mix a e)
  energy (Five a _ _ _ _) = a

instance Particle Spin where
  step (Up a) = Down (mix a 1)
  step (Down a) = Up (mix a 2)
  energy (Up a) = a
  energy (Down a) = a + 1

instance Particle Trail where
  step trail = Trail (mix (energy trail) 3) trail
  energy Start = 1
  energy (Trail a _) = a

kernel :: Int -> ([Int], [Int])
kernel n =
  ( [simulate n (One 1), simulate n (Two 1 2), simulate n (Four 1 2 3 4)]
  , [simulate n (Five 1 2 3 4 5), simulate n (Up 1), simulate n Start]
  )

main :: IO ()
main = print (kernel 3000)
