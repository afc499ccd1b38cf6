-- Records as business code uses them: updates, shared fields, validation and padded reports.
module Main where

import Control.Monad (foldM, unless, zipWithM_)
import Data.Either (partitionEithers)
import Data.List (sortBy)
import qualified Data.Map as Map
import Data.Ord (comparing)

newtype Cents = Cents Integer deriving (Eq, Ord)

instance Show Cents where
  show (Cents c) = ['-' | c < 0] ++ show whole ++ "." ++ tail (show (100 + part))
    where (whole, part) = abs c `divMod` 100

instance Semigroup Cents where Cents a <> Cents b = Cents (a + b)
instance Monoid Cents where mempty = Cents 0

data Kind = Current | Savings { rate :: Rational } deriving (Eq, Ord, Show)

data Account note = Account { owner :: String, kind :: Kind, balance :: Cents, note :: note }
  deriving (Eq, Show)

data Order = Deposit { to :: String, amount :: Integer }
           | Transfer { from, to :: String, amount :: Integer }
           | Interest
  deriving Show

type Bank = Map.Map String (Account ())

credit :: Integer -> String -> Bank -> Either String Bank
credit n who bank = do
  account <- maybe (Left ("no account for " ++ who)) Right (Map.lookup who bank)
  let after = balance account <> Cents n
  unless (after >= mempty) $ Left (who ++ " would have " ++ show after)
  return (Map.insert who account { balance = after } bank)

perform :: Bank -> Order -> Either String Bank
perform bank Interest = Right (grow <$> bank)
  where
    grow a@Account { kind = Savings r, balance = Cents c } = a { balance = Cents (round (fromInteger c * (1 + r))) }
    grow a = a
perform bank order@Transfer {} = credit (- amount order) (from order) bank >>= credit (amount order) (to order)
perform bank order = credit (amount order) (to order) bank

newtype Checked e a = Checked (Either e a) deriving Show

instance Functor (Checked e) where fmap f (Checked r) = Checked (fmap f r)
instance Semigroup e => Applicative (Checked e) where
  pure = Checked . Right
  Checked (Left a) <*> Checked (Left b) = Checked (Left (a <> b))
  Checked f <*> Checked a = Checked (f <*> a)

main :: IO ()
main = do
  let blank = Account { owner = "", kind = Current, balance = mempty, note = () }
      bank = Map.fromList [(owner a, a) | a <- [blank { owner = "shop" }, blank { owner = "fund", kind = Savings 0.025 }]]
      good = [Deposit "shop" 12345, Transfer { amount = 10000, to = "fund", from = "shop" }, Interest]
      bad = [Deposit "ghost" 1, Transfer "fund" "shop" 7]
      Right final = foldM perform bank good
      pad n s = replicate (n - length s) ' ' ++ s
  zipWithM_ (\i a -> putStrLn (show i ++ pad 6 (owner a) ++ pad 9 (show (balance a)))) [1 :: Int, 2] $
    sortBy (flip (comparing balance) <> comparing owner) (Map.elems final)
  print (foldMap balance final, (final Map.! "fund") { note = Just (-1.5) })
  print (length <$> partitionEithers (map (perform bank) (good ++ bad)))
  print (traverse (Checked . either (Left . lines) (Right . Map.size) . perform bank) bad)
  print [o { amount = negate (amount o) } | o <- bad]
