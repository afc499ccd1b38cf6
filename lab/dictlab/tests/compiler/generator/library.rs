//! The Prelude's and the preamble's functions that programs may call, each at a type where it is total.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use super::calls::Binding;
use super::types::{Scheme, Type, Variable};

const SIGNATURES: &str = r"
(+) :: Num a => a -> a -> a
(-) :: Num a => a -> a -> a
(* 3) :: Num a => a -> a
negate :: Num a => a -> a
abs :: Num a => a -> a
signum :: Num a => a -> a
sum :: Num a => [a] -> a
(\n -> fromIntegral (mod n (100 :: Int))) :: Num a => Int -> a
(*) :: Int -> Int -> Int
(`div` 3) :: Int -> Int
(`rem` 7) :: Int -> Int
(\n d -> divMod n (1 + mod d 9)) :: Int -> Int -> (Int, Int)
(\n d -> quotRem n (1 + abs d)) :: Integer -> Integer -> (Integer, Integer)
(\x y -> x * y `rem` 1000000000000000000000007) :: Integer -> Integer -> Integer
toInteger :: Int -> Integer
(\x y -> x / (1 + abs y)) :: Double -> Double -> Double
(\x y -> x / (1 + abs y)) :: Float -> Float -> Float
(sqrt . abs) :: Double -> Double
(\n -> [n .. n + 3]) :: Integer -> [Integer]
(\n -> [9, 7 .. mod n 12]) :: Int -> [Int]
(\c -> take 3 [c ..]) :: Char -> [Char]
even :: Int -> Bool
not :: Bool -> Bool
(&&) :: Bool -> Bool -> Bool
(||) :: Bool -> Bool -> Bool
(==) :: Eq a => a -> a -> Bool
(/=) :: Eq a => a -> a -> Bool
elem :: Eq a => a -> [a] -> Bool
lookup :: Eq a => a -> [(a, b)] -> Maybe b
(<) :: Ord a => a -> a -> Bool
(>=) :: Ord a => a -> a -> Bool
(\x y -> fromEnum (compare x y)) :: Ord a => a -> a -> Int
max :: Ord a => a -> a -> a
min :: Ord a => a -> a -> a
sort :: Ord a => [a] -> [a]
(digest . show) :: Show a => a -> Int
digest :: Value a => a -> Int
build :: Value a => Int -> a
mix :: Value a => Int -> a -> Int
(:) :: a -> [a] -> [a]
(\xs ys -> take 6 (xs ++ ys)) :: [a] -> [a] -> [a]
(\f x -> take 3 (iterate f x)) :: (a -> a) -> a -> [a]
length :: [a] -> Int
reverse :: [a] -> [a]
map :: (a -> b) -> [a] -> [b]
filter :: (a -> Bool) -> [a] -> [a]
any :: (a -> Bool) -> [a] -> Bool
span :: (a -> Bool) -> [a] -> ([a], [a])
zip :: [a] -> [b] -> [(a, b)]
zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
foldr :: (a -> b -> b) -> b -> [a] -> b
foldl' :: (b -> a -> b) -> b -> [a] -> b
maybe :: b -> (a -> b) -> Maybe a -> b
fmap :: (a -> b) -> Maybe a -> Maybe b
traverse :: (a -> Maybe b) -> [a] -> Maybe [b]
(.) :: (b -> c) -> (a -> b) -> a -> c
uncurry :: (a -> b -> c) -> (a, b) -> c
seq :: a -> b -> b
runState :: State s a -> s -> (a, s)
(\m s -> snd (runState m s)) :: State s a -> s -> s
mapM :: (a -> State s b) -> [a] -> State s [b]
fmap :: (a -> b) -> State s a -> State s b
get :: State s s
";

pub fn bindings() -> Vec<Binding> {
    SIGNATURES.trim().lines().map(binding).collect()
}

fn binding(line: &str) -> Binding {
    let (text, signature) = line.rsplit_once(" :: ").expect("a line is a signature");
    let (constraint, ty) = signature.split_once(" => ").unwrap_or(("", signature));
    let spaced =
        ["(", ")", "[", "]", ","].iter().fold(ty.to_string(), |ty, t| ty.replace(t, &format!(" {t} ")));
    let mut parser =
        Parser { tokens: spaced.split_whitespace().peekable(), constraint, variables: Vec::new() };
    let ty = parser.function();
    if parser.variables.is_empty() {
        Binding::at_type(text, ty)
    } else {
        Binding::new(text, Scheme { variables: parser.variables, ty })
    }
}

struct Parser<'a> {
    tokens: Peekable<SplitWhitespace<'a>>,
    constraint: &'a str,
    variables: Vec<Variable>,
}

impl Parser<'_> {
    fn function(&mut self) -> Type {
        let first = self.operand();
        match self.tokens.next_if_eq(&"->") {
            Some(_) => Type::function(&[first], self.function()),
            None => first,
        }
    }

    fn operand(&mut self) -> Type {
        match self.tokens.next().expect("a type follows") {
            "[" => Type::applied("[]", self.bracketed()),
            "(" => match self.bracketed().as_slice() {
                [only] => only.clone(),
                parts => Type::tuple(parts.to_vec()),
            },
            "Maybe" => Type::applied("Maybe", [self.operand()]),
            "State" => Type::applied("State", [self.operand(), self.operand()]),
            name if name.starts_with(char::is_uppercase) => Type::named(name),
            name => self.variable(name),
        }
    }

    /// The types between commas, up to and with the closing bracket.
    fn bracketed(&mut self) -> Vec<Type> {
        let mut parts = vec![self.function()];
        while self.tokens.next() == Some(",") {
            parts.push(self.function());
        }
        parts
    }

    fn variable(&mut self, name: &str) -> Type {
        let class = self.constraint.strip_suffix(&format!(" {name}"));
        let variable =
            Variable { name: name.to_string(), classes: class.map(String::from).into_iter().collect() };
        if !self.variables.contains(&variable) {
            self.variables.push(variable.clone());
        }
        variable.ty()
    }
}
