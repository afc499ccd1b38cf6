module Nest (Country, country) where

data Room = Room !Int !Int deriving (Eq, Ord)
data House = House !Room !Room deriving (Eq, Ord)
data Street = Street !House !House deriving (Eq, Ord)
data Town = Town !Street !Street deriving (Eq, Ord)
data County = County !Town !Town deriving (Eq, Ord)
data Country = Country !County !County deriving (Eq, Ord)

-- | Countries of the same size differ in the last number of the last room
-- alone, so a comparison has to visit all 32 rooms.
country :: Int -> Int -> Country
country size final = Country (county size) (county final)
  where
    county x = County (town size) (town x)
    town x = Town (street size) (street x)
    street x = Street (house size) (house x)
    house x = House (Room size size) (Room size x)
